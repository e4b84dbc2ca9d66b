import assert from "node:assert/strict";
import * as vscode from "vscode";
import { replace } from "./support/editing";
import { expectFindings, expectLanguage } from "./support/features";
import { test } from "./support/runner";
import { FAULT, FAULTY, HEALTHY, lines } from "./support/samples";

for (const name of ["cluster.yml", "生产 #1.yaml", "staging"]) {
  test(`marks a fault in a file named ${name}`, async (sandbox) => {
    await expectFindings(await sandbox.open(name, FAULTY), [FAULT]);
  });
}

test("marks a fault in a buffer that was never saved", async () => {
  const document = await vscode.workspace.openTextDocument({ language: "yaml", content: FAULTY });
  await vscode.window.showTextDocument(document);
  await expectFindings(document, [FAULT]);
});

test("follows unsaved edits", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", FAULTY);
  await expectFindings(document, [FAULT]);
  await replace(document, "network:", "netwrok:");
  await expectFindings(document, ["Warning rke1/unknown-key 5:1-5:8"]);
  await replace(document, "netwrok:\n  plugin: calcio", "network:\n  plugin: calico");
  await expectFindings(document, []);
  assert.ok(document.isDirty);
});

test("gives one finding for a syntax error", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", FAULTY.replace("    user", "\tuser"));
  await expectFindings(document, ["Error rke1/syntax 3:1-3:2"]);
});

test("keeps its place with a BOM, CRLF, Chinese and emoji", async (sandbox) => {
  const text = HEALTHY + lines("network: { options: { 名: 🐄 }, plugin: calcio }");
  const document = await sandbox.open("cluster.yml", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  await expectFindings(document, ["Error rke1/invalid-value 5:40-5:46"]);
});

test("links a duplicate to the first of its kind", async (sandbox) => {
  const second = lines("  - address: 192.0.2.1", "    user: ops", "    role: [worker]");
  const document = await sandbox.open("cluster.yml", HEALTHY + second);
  await expectLanguage(document, "rke-yaml");
  await expectFindings(document, ["Error rke1/duplicate-node 5:14-5:23"]);
  const { location } = vscode.languages.getDiagnostics(document.uri)[0].relatedInformation![0];
  assert.equal(location.uri.toString(), document.uri.toString());
  assert.ok(location.range.isEqual(new vscode.Range(1, 13, 1, 22)));
});
