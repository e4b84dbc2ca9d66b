import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

// Runs the property tests for longer: npm run fuzz -- [--seed N] [--runs N] [PART OF A FILE'S NAME]...

const { values, positionals } = parseArgs({
  options: { seed: { type: "string" }, runs: { type: "string" } },
  allowPositionals: true,
});
const { seed = String(randomInt(2 ** 31)), runs = "20000" } = values;
const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((name) => join("test", name))
  .filter((path) => path.endsWith(".test.ts") && readFileSync(path, "utf8").includes('support/property"'))
  .filter((path) => positionals.length === 0 || positionals.some((part) => path.includes(part)));

if (!/^\d+$/.test(seed) || !/^\d+$/.test(runs) || files.length === 0) {
  console.error(
    files.length === 0 ? "No file with property tests has such a name." : "--seed and --runs take whole numbers.",
  );
  process.exit(2);
}
console.log(`To repeat this run: npm run fuzz -- ${["--seed", seed, "--runs", runs, ...positionals].join(" ")}`);
const { status } = spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "--testTimeout=0", ...files], {
  stdio: "inherit",
  env: { ...process.env, FUZZ_SEED: seed, FUZZ_RUNS: runs },
});
process.exitCode = status ?? 1;
