import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A new folder below `parent`. Only the owner may read its files, since some are keys. */
export function folderWith(parent: string, files: Record<string, string>) {
  const folder = mkdtempSync(join(parent, "files-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: 0o600 });
  }
  return folder;
}

/** Runs Node to its end. `wait` and `cpu` are in milliseconds. */
export function runMeasured(args: string[], cwd: string) {
  const preload = ["--require", join(__dirname, "report-cpu.cjs")];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [...preload, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return { stdout, wait: performance.now() - started, cpu: Number(stderr.trim().split("\n").at(-1)) };
}
