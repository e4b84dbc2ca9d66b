import assert from "node:assert/strict";
import { join } from "node:path";
import { inTurns, type Benchmark } from "./support/comparison";
import { folderWith, runMeasured } from "./support/measured-command";
import { unrelatedFiles } from "./support/unrelated-files";

const ROUNDS = 15;
const FILES = 10_000;

async function check(cli: string, cwd: string) {
  const run = runMeasured([cli, "check", "--format", "json"], cwd);
  assert.deepEqual(JSON.parse(run.stdout).files, []);
  return run;
}

async function read(cwd: string) {
  const run = runMeasured([join(__dirname, "support/read-all.cjs")], cwd);
  assert.equal(Number(run.stdout), FILES);
  return run;
}

export const benchmark: Benchmark = {
  title: `Checking 10,000 unrelated YAML, shell and Markdown files, against only reading them: medians of ${ROUNDS} rounds`,
  baseline: "Reading",
  async run({ cli, folder }) {
    const cwd = folderWith(folder, unrelatedFiles(FILES));
    const rounds = await inTurns(
      ROUNDS,
      () => check(cli, cwd),
      () => read(cwd),
    );
    return [
      { name: "time", unit: "ms", pairs: rounds.map(([a, b]) => [a.wait, b.wait]), target: 3 },
      { name: "CPU", unit: "ms", pairs: rounds.map(([a, b]) => [a.cpu, b.cpu]) },
    ];
  },
};
