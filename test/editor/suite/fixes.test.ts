import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { eventually } from "../harness/waiting";
import { replace } from "./support/editing";
import { actionsOn, expectFindings, expectLanguage, findingsOf, runAction } from "./support/features";
import { test } from "./support/runner";
import { FAULT, FAULTY, lines } from "./support/samples";

test("offers the fix first, then ignore and explain", async (sandbox) => {
  const actions = await actionsOn(await sandbox.open("cluster.yml", FAULTY), "calcio");
  assert.deepEqual(
    actions.map(({ title, isPreferred }) => [title, isPreferred === true]),
    [
      ["Change to calico", true],
      ["Ignore rke1/invalid-value here", false],
      ["Explain rke1/invalid-value", false],
    ],
  );
});

test("a quick fix mends the value and keeps the comment", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", FAULTY);
  await expectFindings(document, [FAULT]);
  await runAction(document, "calcio", "Change to calico");
  assert.equal(document.getText(), FAULTY.replace("calcio", "calico"));
  await expectFindings(document, []);
});

test("ignore here silences that finding and no other", async (sandbox) => {
  const text = FAULTY + lines("ingress:", "  network_mode: hostNetwrok");
  const document = await sandbox.open("cluster.yml", text);
  await expectFindings(document, [FAULT, "Error rke1/invalid-value 8:17-8:28"]);
  await runAction(document, "calcio", "Ignore rke1/invalid-value here");
  assert.equal(document.getText(), text.replace("  plugin", "  # rke-doctor: ignore rke1/invalid-value\n  plugin"));
  await expectFindings(document, ["Error rke1/invalid-value 9:17-9:28"]);
});

test("fix all runs on save when the user asks for it", async (sandbox) => {
  await sandbox.set("editor.codeActionsOnSave", { "source.fixAll.rkeDoctor": "explicit" });
  const document = await sandbox.open("cluster.yml", FAULTY);
  await expectLanguage(document, "rke-yaml");
  await replace(document, "user:", "User:");
  await eventually(() => assert.equal(findingsOf(document).length, 2));
  await vscode.commands.executeCommand("workbench.action.files.save");
  await eventually(() => assert.equal(readFileSync(document.uri.fsPath, "utf8"), FAULTY.replace("calcio", "calico")));
});
