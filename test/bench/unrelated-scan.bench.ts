import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inTurns, type Benchmark } from "./support/comparison";

const ROUNDS = 3;
const FILES = 10_000;

const SAMPLES = [
  [
    "yml",
    "- name: Write the settings\n  copy:\n    dest: /etc/shop/config.yaml\n    content: |\n      port: {{ port }}\n",
  ],
  ["sh", 'cat > "$dir/config.yaml" <<EOF\nport: $PORT\nEOF\ndocker run -d --name shop \\\n  shop:1.4\n'],
  ["md", "Start the shop, then open it in a browser.\n\n```sh\ndocker compose up -d\n```\n\n```yaml\nport: 80\n```\n"],
];

/** Files of 2 kB in the languages that may hold settings, or else empty ones of the same names. */
function workspace(parent: string, repeats: number) {
  const folder = mkdtempSync(join(parent, "unrelated-"));
  for (let index = 0; index < FILES; index++) {
    const [ending, text] = SAMPLES[index % SAMPLES.length];
    mkdirSync(join(folder, `${index % 100}`), { recursive: true });
    writeFileSync(join(folder, `${index % 100}/${index}.${ending}`), text.repeat(repeats));
  }
  return folder;
}

async function check(cli: string, cwd: string) {
  const args = ["--require", join(__dirname, "support/report-cpu.cjs"), cli, "check", "--format", "json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  assert.deepEqual(JSON.parse(stdout).files, []);
  return Number(stderr.trim().split("\n").at(-1));
}

export const benchmark: Benchmark = {
  title: `Scanning 10,000 unrelated YAML, shell and Markdown files, against empty ones: medians of ${ROUNDS} rounds`,
  baseline: "Empty",
  async run({ cli, folder }) {
    const [full, empty] = [20, 0].map((repeats) => workspace(folder, repeats));
    const pairs = await inTurns(
      ROUNDS,
      () => check(cli, full),
      () => check(cli, empty),
    );
    return [{ name: "CPU", unit: "ms", pairs, target: 2 }];
  },
};
