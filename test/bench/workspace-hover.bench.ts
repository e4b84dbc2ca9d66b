import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { CHECK_WORKSPACE_REQUEST, type CheckWorkspaceResult } from "../../server/src/common/protocol";
import { median, runsOnce, type Benchmark } from "./support/comparison";
import { generatedCertificates } from "./support/generated-certificates";
import { generatedCluster } from "./support/generated-cluster";
import { GENERATORS } from "./support/generated-kinds";
import { folderWith } from "./support/measured-command";
import { startMeasured } from "./support/measured-server";
import { unrelatedFiles } from "./support/unrelated-files";

const ROUNDS = 3;
const PAUSE_MS = 5;
const CLUSTER = generatedCluster(100, "surplus");

/** Every kind is there, so that each search of the workspace has to be prepared during the check. */
function workspace() {
  const ours = Object.entries(GENERATORS).map(([kind, { path, text }]) => [`${kind}/${path}`, text(6)]);
  return {
    ...unrelatedFiles(10_000),
    ...generatedCertificates(500, { oneName: false, pathOf: (cluster, name) => `cluster-${cluster}/${name}` }),
    ...Object.fromEntries(ours),
    "cluster.yml": CLUSTER,
  };
}

async function session(cli: string, root: string) {
  const uri = pathToFileURL(join(root, "cluster.yml")).href;
  const server = await startMeasured({ args: [cli, "lsp", "--stdio"] }, root);
  async function hover() {
    const asked = performance.now();
    const position = { line: 2, character: 4 };
    assert.ok(await server.request("textDocument/hover", { textDocument: { uri }, position }));
    return performance.now() - asked;
  }
  try {
    const textDocument = { uri, languageId: "yaml", version: 0, text: CLUSTER };
    await server.diagnosticsAfter("textDocument/didOpen", { textDocument });
    // The first one loads a library.
    await hover();
    const started = performance.now();
    let whole: number | undefined;
    const checked = server.request<CheckWorkspaceResult>(CHECK_WORKSPACE_REQUEST, {}).finally(() => {
      whole = performance.now() - started;
    });
    const waits = [];
    while (whole === undefined) {
      waits.push(await hover());
      await sleep(PAUSE_MS);
    }
    assert.ok((await checked).files > 500);
    return { whole, usual: median(waits), longest: Math.max(...waits) };
  } finally {
    await server.stop();
  }
}

export const benchmark: Benchmark = {
  title: `The wait for a hover during a check of the workspace, against the whole check: medians of ${ROUNDS} rounds`,
  baseline: "Whole check",
  async run({ cli, folder }) {
    const root = folderWith(folder, workspace());
    const rounds = [];
    for (let round = 0; round < (runsOnce ? 1 : ROUNDS); round++) rounds.push(await session(cli, root));
    return [
      { name: "usual wait", unit: "ms", pairs: rounds.map(({ usual, whole }) => [usual, whole]) },
      { name: "longest wait", unit: "ms", pairs: rounds.map(({ longest, whole }) => [longest, whole]), target: 0.1 },
    ];
  },
};
