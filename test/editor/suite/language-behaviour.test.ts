import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../harness/waiting";
import { rangeOf, runAt } from "./support/editing";
import { expectLanguage } from "./support/features";
import { test } from "./support/runner";
import { HEALTHY, lines } from "./support/samples";
import type { Sandbox } from "./support/sandbox";

async function openAs(sandbox: Sandbox, language: string, text: string) {
  await sandbox.set("files.associations", { "*.yaml": "yaml" });
  const document = await sandbox.open(`cluster.${language === "yaml" ? "yaml" : "yml"}`, text);
  await expectLanguage(document, language);
  return document;
}

/** Presses Enter at the end of a line, gives the new line's indentation, and takes it back. */
async function indentAfter(document: vscode.TextDocument, line: number) {
  const count = document.lineCount;
  await runAt(document, document.lineAt(line).range.end, "editor.action.insertLineAfter");
  await eventually(() => assert.equal(document.lineCount, count + 1));
  const added = document.lineAt(line + 1);
  const edit = new vscode.WorkspaceEdit();
  edit.delete(document.uri, added.rangeIncludingLineBreak);
  await vscode.workspace.applyEdit(edit);
  return added.text.length;
}

test("toggles a comment with #", async (sandbox) => {
  const document = await openAs(sandbox, "rke-yaml", HEALTHY);
  // VS Code loads a language's configuration a moment after its first use.
  await eventually(async () => {
    await runAt(document, rangeOf(document, "user").start, "editor.action.commentLine");
    assert.equal(document.getText(), HEALTHY.replace("user", "# user"));
  });
  await runAt(document, rangeOf(document, "user").start, "editor.action.commentLine");
  await eventually(() => assert.equal(document.getText(), HEALTHY));
});

test("indents after Enter as YAML does", async (sandbox) => {
  const text = lines("network: {", "}") + HEALTHY + lines("    labels:", "      zone: a", "# a note:", "addons: |");
  const indents: Record<string, number[]> = {};
  for (const language of ["yaml", "rke-yaml"]) {
    const document = await openAs(sandbox, language, text);
    await eventually(async () => assert.equal(await indentAfter(document, 0), 2, `after a brace in ${language}`));
    indents[language] = [];
    for (let line = 0; line < document.lineCount - 1; line++) indents[language].push(await indentAfter(document, line));
  }
  assert.deepEqual(indents["rke-yaml"], indents.yaml);
  assert.deepEqual(indents["rke-yaml"].slice(4, 6), [4, 4]);
});
