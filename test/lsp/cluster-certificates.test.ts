import { expect, onTestFinished, test } from "vitest";
import { bundleOf, caNamed, CLUSTER, ETCD, folderOf } from "../support/cluster-certificates";
import { startServer } from "../support/lsp-client";
import { makeFolder, writeFiles } from "../support/workspace";

test("the open cluster file follows its folder and its state file", async () => {
  const today = new Date();
  const ca = caNamed("kube-ca", { today });
  const leaves = Object.keys(bundleOf()).filter((name) => !name.endsWith("-ca"));
  const bundle = bundleOf(Object.fromEntries(leaves.map((name) => [name, { today, issuer: ca }])), ca);
  const folder = makeFolder(
    folderOf(bundle, { "kube-ca.pem": undefined, "kube-apiserver-requestheader-ca.pem": ca.pem }),
  );
  const server = await startServer(folder);
  onTestFinished(async () => expect(await server.stop()).toBe(0));
  const file = await server.open("cluster.yml", CLUSTER);
  const found = async () => (await file.diagnostics()).map(({ code, range }) => `${range.start.line} ${code}`);
  async function after(name: string, text: string) {
    writeFiles(folder, { [name]: text });
    await server.changedOnDisk(name);
    return found();
  }

  expect(await found()).toEqual(["0 rke1/missing-certificate"]);
  expect(await after("cluster_certs/kube-ca.pem", ca.pem)).toEqual([]);
  const stranger = bundleOf({ [ETCD]: { today } })[ETCD];
  expect(await after(`cluster_certs/${ETCD}.pem`, stranger.pem)).toEqual(["2 cert/wrong-issuer"]);
  expect(await after("cluster.rkestate", "{")).toEqual(["0 rke1/unreadable-state", "2 cert/wrong-issuer"]);
});
