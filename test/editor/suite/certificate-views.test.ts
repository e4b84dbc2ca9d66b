import assert from "node:assert/strict";
import * as vscode from "vscode";
import { makeAuthority, makePair, makePkcs7 } from "../../support/containers";
import { eventually } from "../harness/waiting";
import { test } from "./support/runner";

const { executeCommand } = vscode.commands;
const root = makeAuthority("Views CA");
const web = makePair("web", { issuer: root, extensions: ["subjectAltName=DNS:web.example.test"] });

function shownDecoding() {
  const { document } = vscode.window.activeTextEditor!;
  assert.deepEqual([document.uri.scheme, document.languageId], ["rke-doctor", "decoded-certificate"]);
  return document.getText();
}

test("a lens's command decodes its own block", async (sandbox) => {
  const { uri } = await sandbox.open("notes.md", `${web.certificate}\nand its CA:\n\n${root.certificate}`);
  const {
    command,
    title,
    arguments: args,
  } = await eventually(async () => {
    const lenses = await executeCommand<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uri, 2);
    return lenses[1].command!;
  });
  assert.match(title, /^Views CA · self-signed/);
  await executeCommand(command, ...args!);
  await eventually(() => assert.deepEqual(shownDecoding().match(/^\S.*/gm), ["Certificate: Views CA"]));
});

test("Go to Definition leads to the issuer, and blocks fold", async (sandbox) => {
  const authority = sandbox.write("ca.pem", root.certificate);
  const { uri } = await sandbox.open("web.pem", web.certificate);
  await eventually(async () => {
    const found = await executeCommand<vscode.Location[]>(
      "vscode.executeDefinitionProvider",
      uri,
      new vscode.Position(1, 5),
    );
    assert.deepEqual(
      found.map((location) => location.uri.path),
      [authority.path],
    );
  });
  const folds = await executeCommand<vscode.FoldingRange[]>("vscode.executeFoldingRangeProvider", uri);
  assert.deepEqual(
    folds.map(({ start }) => start),
    [0],
  );
});

test("Inspect Certificate takes the active file", async (sandbox) => {
  await sandbox.open("chain.p7b", makePkcs7(web.certificate + root.certificate, "PEM").toString());
  await executeCommand("rkeDoctor.inspectCertificate");
  await eventually(() =>
    assert.match(shownDecoding(), /^Certificate: web\n.*chain\.p7b · PKCS#7[^]*^Certificate: Views CA/m),
  );
});

test("Inspect Clipboard decodes base64, and shows nothing of a key", async () => {
  const before = await vscode.env.clipboard.readText();
  try {
    await vscode.env.clipboard.writeText(Buffer.from(web.certificate + web.key).toString("base64"));
    await executeCommand("rkeDoctor.inspectClipboard");
    await eventually(() => assert.match(shownDecoding(), /DNS: web\.example\.test[^]*^Private key: EC P-256/m));
    assert.doesNotMatch(shownDecoding(), /[\w+/]{44}/);
  } finally {
    await vscode.env.clipboard.writeText(before);
  }
});
