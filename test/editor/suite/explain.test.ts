import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../harness/waiting";
import { runAction } from "./support/features";
import { test } from "./support/runner";
import { FAULTY } from "./support/samples";

/** The Markdown behind the preview that is open beside the editor. */
const shownPage = () =>
  eventually(() => {
    const tab = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).find(isPreview);
    assert.ok(tab, "No preview is open");
    const source = vscode.workspace.textDocuments.find(
      ({ uri }) => uri.scheme === "rke-doctor-rule" && tab.label.endsWith(uri.path.split("/").at(-1)!),
    );
    assert.ok(source, `No rule is behind ${tab.label}`);
    return source.getText();
  });

const isPreview = ({ input }: vscode.Tab) => input instanceof vscode.TabInputWebview;

test("a finding's action opens its rule's page", async (sandbox) => {
  await runAction(await sandbox.open("cluster.yml", FAULTY), "calcio", "Explain rke1/invalid-value");
  assert.match(await shownPage(), /^# rke1\/invalid-value\n[^]*\*\*Why it matters:\*\* \w[^]*\*\*What to do:\*\* \w/);
});

test("the command takes a rule's id", async () => {
  await vscode.commands.executeCommand("rkeDoctor.explain", "rke1/even-etcd");
  assert.match(await shownPage(), /^# rke1\/even-etcd\n/);
});

test("the command says so when there is no such rule", async () => {
  await vscode.commands.executeCommand("rkeDoctor.explain", "rke1/nothing");
  assert.equal(await shownPage(), "There is no such rule.");
});
