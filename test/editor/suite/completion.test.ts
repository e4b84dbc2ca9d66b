import assert from "node:assert/strict";
import * as vscode from "vscode";
import { endOf, rangeOf, replace, textOf } from "./support/editing";
import { accept, completionsAt, expectFindings, labelOf } from "./support/features";
import { test } from "./support/runner";
import { HEALTHY, lines } from "./support/samples";

const labelsAt = async (document: vscode.TextDocument, position = endOf(document)) =>
  (await completionsAt(document, position)).map(labelOf);

/** A fault is added below, since no findings at all could also mean that the file was never checked. */
async function expectValid(document: vscode.TextDocument) {
  const line = textOf(document).trimEnd().split("\n").length;
  const last = document.lineAt(line - 1);
  const editor = await vscode.window.showTextDocument(document);
  await editor.edit((edit) => edit.insert(last.range.end, "\nprobe_key: 1"));
  await expectFindings(document, [`Warning rke1/unknown-key ${line + 1}:1-${line + 1}:10`]);
  await replace(document, "probe_key: 1", "");
  await expectFindings(document, []);
}

test("offers the keys that a node still lacks", async (sandbox) => {
  const labels = await labelsAt(await sandbox.open("cluster.yml", `${HEALTHY}    `));
  assert.ok(labels.includes("internal_address") && labels.includes("hostname_override"), labels.join());
  assert.ok(!labels.includes("user") && !labels.includes("cluster_name"), labels.join());
});

test("completes a half-typed key", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", `${HEALTHY}    hostn`);
  await accept(document, endOf(document), "hostname_override");
  assert.equal(textOf(document), `${HEALTHY}    hostname_override: `);
});

test("offers network plugins, and inserts one", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", `${HEALTHY}network:\n  plugin: `);
  const labels = await labelsAt(document);
  for (const plugin of ["calico", "canal", "flannel", "none"]) assert.ok(labels.includes(plugin), labels.join());
  await accept(document, endOf(document), "calico");
  assert.equal(textOf(document), `${HEALTHY}network:\n  plugin: calico`);
});

test("describes the keys and values that it offers", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", `${HEALTHY}network:\n  \n  plugin: `);
  const describing = async (position: vscode.Position, label: string) => {
    const item = (await completionsAt(document, position)).find((candidate) => labelOf(candidate) === label);
    return (item?.documentation as vscode.MarkdownString | undefined)?.value ?? "";
  };
  assert.match(await describing(new vscode.Position(5, 2), "mtu"), /Since RKE/);
  assert.match(await describing(endOf(document), "calico"), /BGP/);
});

test("offers roles inside a list", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", HEALTHY + lines("  - address: 192.0.2.2", "    role: []"));
  const labels = await labelsAt(document, rangeOf(document, "[]").start.translate(0, 1));
  assert.deepEqual(labels.sort(), ["controlplane", "etcd", "worker"]);
});

test("offers Kubernetes versions", async (sandbox) => {
  const labels = await labelsAt(await sandbox.open("cluster.yml", `${HEALTHY}kubernetes_version: `));
  for (const label of labels) assert.match(label, /^v1\.\d+\.\d+-rancher\d/);
});

for (const [where, typed] of [
  ["after a dash", "  - "],
  ["on an empty line", "  "],
]) {
  test(`the node snippet ${where} adds a valid node that lines up`, async (sandbox) => {
    const document = await sandbox.open("cluster.yml", `${HEALTHY}${typed}\ncluster_name: local\n`);
    await accept(document, new vscode.Position(4, typed.length), "Node");
    const node = lines("  - address: 192.0.2.10", "    user: ubuntu", "    role: [worker]");
    assert.equal(textOf(document), `${HEALTHY}${node}cluster_name: local\n`);
    await expectValid(document);
  });
}

for (const [label, count] of [
  ["Cluster of one node", 1],
  ["Cluster of three nodes", 3],
] as const) {
  test(`the snippet ${label} fills an empty file with a valid cluster`, async (sandbox) => {
    const document = await sandbox.open("cluster.yml", "");
    await accept(document, endOf(document), label);
    const node = " {2}- address: \\S+\n {4}user: ubuntu\n {4}role: \\[controlplane, etcd, worker\\]\n";
    const cluster = `^cluster_name: local\nkubernetes_version: \\S+\nnodes:\n(${node}){${count}}network:\n  plugin: canal\n?$`;
    assert.match(textOf(document), new RegExp(cluster));
    await expectValid(document);
  });
}
