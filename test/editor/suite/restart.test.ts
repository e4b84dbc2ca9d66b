import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../harness/waiting";
import { replace } from "./support/editing";
import { expectFindings, expectLanguage, findingsOf, hoverOn } from "./support/features";
import { test } from "./support/runner";
import { FAULT, FAULTY } from "./support/samples";

const restart = () => vscode.commands.executeCommand("rkeDoctor.restartServer");

test("withdraws the findings, and a new server checks the unsaved text with the same settings", async (sandbox) => {
  const expected = ["Warning rke1/invalid-value 7:11-7:17"];
  await sandbox.set("rkeDoctor.rules", { "rke1/invalid-value": "warning" });
  const document = await sandbox.open("cluster.yml", FAULTY);
  await expectLanguage(document, "rke-yaml");
  await replace(document, "network:", "\nnetwork:");
  await expectFindings(document, expected);
  const counts: number[] = [];
  const listener = vscode.languages.onDidChangeDiagnostics(() => counts.push(findingsOf(document).length));
  await restart();
  await eventually(() => assert.ok(counts.includes(0), "The old findings stayed"));
  listener.dispose();
  await expectFindings(document, expected);
});

test("two restarts at once leave one server", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", FAULTY);
  await expectFindings(document, [FAULT]);
  await Promise.all([restart(), restart()]);
  await replace(document, "network:", "\nnetwork:");
  await expectFindings(document, ["Error rke1/invalid-value 7:11-7:17"]);
  assert.match((await hoverOn(document, "plugin")).markdown, /Since RKE/);
});
