import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeFolder } from "../support/workspace";

function install() {
  const folder = makeFolder({ "cli.js": readFileSync("dist/cli.js"), "command.js": readFileSync("dist/command.js") });
  const help = () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(folder, "cli.js"), "--help"]);
    expect([status, stderr.toString()]).toEqual([0, ""]);
    return stdout.toString();
  };
  return { folder, help, bundle: join(folder, "command.js"), cache: join(folder, "command.cache") };
}

test("the first run keeps the compiled bundle, and the next leaves it alone", () => {
  const { help, cache } = install();
  const first = help();
  const { ino } = statSync(cache);
  expect(help()).toBe(first);
  expect(statSync(cache).ino).toBe(ino);
});

test("a bundle of the same length never runs the code of the one before", () => {
  const { help, bundle } = install();
  expect(help()).toContain("Usage");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replaceAll("Usage", "USAGE"));
  expect(help()).toContain("USAGE");
});

test("a damaged cache is made anew", () => {
  const { help, cache } = install();
  const first = help();
  const damaged = readFileSync(cache).fill(7, 1000, 50_000);
  writeFileSync(cache, damaged);
  expect(help()).toBe(first);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test("a cache that cannot be written is no fault, and leaves nothing behind", () => {
  const { folder, help, cache } = install();
  mkdirSync(cache);
  expect(help()).toContain("Usage");
  expect(readdirSync(folder).sort()).toEqual(["cli.js", "command.cache", "command.js"]);
});
