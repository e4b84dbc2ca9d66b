import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../harness/waiting";
import { test } from "./support/runner";
import { FAULTY } from "./support/samples";

const rowsOf = (symbols: vscode.DocumentSymbol[], indent = ""): string[] =>
  symbols.flatMap(({ name, selectionRange, children }) => [
    `${indent}${name} @${selectionRange.start.line + 1}`,
    ...rowsOf(children, `${indent}  `),
  ]);

test("lists sections, and nodes by their address", async (sandbox) => {
  const { uri } = await sandbox.open("cluster.yml", FAULTY);
  await eventually(async () => {
    const symbols = await vscode.commands.executeCommand<any>("vscode.executeDocumentSymbolProvider", uri);
    assert.deepEqual(rowsOf(symbols ?? []), [
      "nodes @1",
      "  192.0.2.1 @2",
      "    address @2",
      "    user @3",
      "    role @4",
      "network @5",
      "  plugin @6",
    ]);
  });
});
