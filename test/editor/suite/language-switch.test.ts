import assert from "node:assert/strict";
import * as vscode from "vscode";
import { replace } from "./support/editing";
import { expectFindings, expectLanguage } from "./support/features";
import { test } from "./support/runner";
import { DEPLOYMENT, FAULT, FAULTY, lines } from "./support/samples";
import type { Sandbox } from "./support/sandbox";

let laterFiles = 0;

/** The server answers in order, so once a later file has switched, this one has had its turn. */
async function expectToStay(sandbox: Sandbox, document: vscode.TextDocument, language: string) {
  await expectLanguage(await sandbox.open(`later-${++laterFiles}.yaml`, FAULTY), "rke-yaml");
  assert.equal(document.languageId, language);
}

async function openSwitched(sandbox: Sandbox) {
  const document = await sandbox.open("production.yml", FAULTY);
  await expectLanguage(document, "rke-yaml");
  return document;
}

test("switches a cluster from yaml by its content, and keeps its findings", async (sandbox) => {
  await expectFindings(await openSwitched(sandbox), [FAULT]);
});

test("switches once typing has made the file a cluster", async (sandbox) => {
  const document = await sandbox.open("notes.yml", DEPLOYMENT);
  await expectToStay(sandbox, document, "yaml");
  await replace(document, DEPLOYMENT, FAULTY);
  await expectLanguage(document, "rke-yaml");
});

test("leaves another tool's cluster.yml alone", async (sandbox) => {
  const kind = lines("kind: Cluster", "apiVersion: kind.x-k8s.io/v1alpha4", "nodes:", "  - role: worker");
  await expectToStay(sandbox, await sandbox.open("cluster.yml", kind), "yaml");
});

test("rkeDoctor.switchLanguage turns it off and on, in open files too", async (sandbox) => {
  const before = await openSwitched(sandbox);
  await sandbox.set("rkeDoctor.switchLanguage", false);
  await expectLanguage(before, "yaml");
  const after = await sandbox.open("cluster.yml", FAULTY);
  await expectFindings(after, [FAULT]);
  // One more round trip, by which a switch would have happened.
  await replace(after, "calcio", "calico");
  await expectFindings(after, []);
  assert.equal(after.languageId, "yaml");
  await sandbox.set("rkeDoctor.switchLanguage", true);
  await expectLanguage(before, "rke-yaml");
  await expectLanguage(after, "rke-yaml");
});

for (const glob of ["pinned.yml", "**/clusters/*.yml", "PINNED.YML"]) {
  test(`yields to ${glob} in files.associations`, async (sandbox) => {
    await sandbox.set("files.associations", { [glob]: "yaml" });
    const document = await sandbox.open("clusters/pinned.yml", FAULTY);
    await expectFindings(document, [FAULT]);
    await expectToStay(sandbox, document, "yaml");
  });
}

test("does not take a change to files.associations for the user's choice", async (sandbox) => {
  const document = await openSwitched(sandbox);
  await sandbox.set("files.associations", { "*.conf": "ini" });
  await expectToStay(sandbox, document, "rke-yaml");
});

for (const language of ["yaml", "plaintext"]) {
  test(`keeps ${language} when the user chose it by hand, also after a restart`, async (sandbox) => {
    const document = await openSwitched(sandbox);
    await vscode.languages.setTextDocumentLanguage(document, language);
    await expectToStay(sandbox, document, language);
    await vscode.commands.executeCommand("rkeDoctor.restartServer");
    await expectFindings(document, [FAULT]);
    await expectToStay(sandbox, document, language);
  });
}

test("keeps yaml in an unsaved buffer when the user chose it back", async (sandbox) => {
  const document = await vscode.workspace.openTextDocument({ language: "yaml", content: FAULTY });
  await vscode.window.showTextDocument(document, { preview: false });
  await expectLanguage(document, "rke-yaml");
  await vscode.languages.setTextDocumentLanguage(document, "yaml");
  await expectToStay(sandbox, document, "yaml");
});
