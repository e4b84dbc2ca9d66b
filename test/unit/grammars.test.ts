import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, test } from "vitest";

const runner = createRequire(import.meta.url).resolve("vscode-tmgrammar-test/dist/unit.js");

test.each(["pem", "openssl-cnf"])("the grammar %s gives the scopes that its sample marks", (name) => {
  const args = [runner, "--grammar", `syntaxes/${name}.tmLanguage.json`, `test/grammar/${name}.txt`];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout + stderr).toContain("run successfuly");
  expect(status).toBe(0);
});
