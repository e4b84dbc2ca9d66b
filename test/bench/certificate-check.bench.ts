import assert from "node:assert/strict";
import { inTurns, type Benchmark, type Comparison } from "./support/comparison";
import { generatedCertificates, type Layout } from "./support/generated-certificates";
import { folderWith, runMeasured } from "./support/measured-command";

const ROUNDS = 3;

const apart: Layout["pathOf"] = (cluster, name) => `cluster-${cluster}/${name}`;
const together: Layout["pathOf"] = (cluster, name) => `cluster-${cluster}-${name}`;
const LAYOUTS: Record<string, Layout> = {
  "a name and a folder for each CA": { oneName: false, pathOf: apart },
  "one name, a folder for each": { oneName: true, pathOf: apart },
  "one name, one folder": { oneName: true, pathOf: together },
  "the same with no key identifiers": { oneName: true, pathOf: together, keyId: false },
};

async function check(cli: string, cwd: string) {
  const { stdout, wait, cpu } = runMeasured([cli, "check", "--format", "json"], cwd);
  assert.deepEqual(
    JSON.parse(stdout).findings.map(({ rule }: any) => rule),
    ["cert/expired"],
  );
  return { wait, cpu };
}

export const benchmark: Benchmark = {
  title: `Checking 1,000 certificates, against 100: medians of ${ROUNDS} rounds`,
  baseline: "100",
  async run({ cli, folder }) {
    const comparisons: Comparison[] = [];
    for (const [name, layout] of Object.entries(LAYOUTS)) {
      const [large, small] = [1000, 100].map((count) => folderWith(folder, generatedCertificates(count, layout)));
      const rounds = await inTurns(
        ROUNDS,
        () => check(cli, large),
        () => check(cli, small),
      );
      comparisons.push(
        { name: `${name}: time`, unit: "ms", pairs: rounds.map(([a, b]) => [a.wait, b.wait]), target: 12 },
        { name: `${name}: CPU`, unit: "ms", pairs: rounds.map(([a, b]) => [a.cpu, b.cpu]), target: 12 },
      );
    }
    return comparisons;
  },
};
