import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, test } from "vitest";

const runner = createRequire(import.meta.url).resolve("vscode-tmgrammar-test/dist/unit.js");

test("the PEM grammar gives the scopes that its sample marks", () => {
  const args = [runner, "--grammar", "syntaxes/pem.tmLanguage.json", "test/grammar/pem.txt"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout + stderr).toContain("run successfuly");
  expect(status).toBe(0);
});
