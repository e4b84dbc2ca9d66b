import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { sourceStrings } from "../../scripts/source-strings";
import { CLI, startServer } from "../support/lsp-client";
import { makeFolder, NODES } from "../support/workspace";

const json = (path: string): Record<string, string> => JSON.parse(readFileSync(path, "utf8"));

const distinct = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();

describe.each([
  ["l10n/bundle.l10n.zh-cn.json", Object.fromEntries(sourceStrings().map((text) => [text, text]))],
  ["package.nls.zh-cn.json", json("package.nls.json")],
])("%s", (path, english) => {
  const chinese = json(path);
  const translated = Object.keys(english).filter((key) => chinese[key]);

  test("has every string, and none that has gone", () => {
    expect(Object.keys(english).filter((key) => !chinese[key])).toEqual([]);
    expect(Object.keys(chinese).filter((key) => !(key in english))).toEqual([]);
  });

  test.each([
    ["placeholders", /\{\d+\}/g],
    ["code spans", /`[^`]*`/g],
    ["links to commands", /\(command:[^)]*\)/g],
  ])("keeps the %s", (_, pattern) => {
    const differs = (key: string) => distinct(english[key], pattern).join() !== distinct(chinese[key], pattern).join();
    expect(translated.filter(differs)).toEqual([]);
  });

  test("keeps what is quoted from other programs, so that it can be searched for", () => {
    const losesQuote = (key: string) =>
      distinct(english[key], /"[^"]+"/g).some((quote) => !chinese[key].includes(quote));
    expect(translated.filter(losesQuote)).toEqual([]);
  });

  test("leaves no sentence in English", () => {
    const isSentence = (key: string) => /\b(?:the|is|to|and)\b/.test(english[key].replace(/"[^"]*"|`[^`]*`/g, ""));
    expect(translated.filter((key) => isSentence(key) && !/\p{Script=Han}/u.test(chinese[key]))).toEqual([]);
  });
});

const FAULTY = `${NODES}network: { plugin: calcio }\n`;

test.each([
  [{ LANG: "zh_CN.UTF-8" }, true],
  [{ LANG: "en_US.UTF-8", LC_MESSAGES: "zh_SG" }, true],
  [{ LANG: "zh_CN.UTF-8", LC_ALL: "C" }, false],
  [{ LANG: "zh_TW.UTF-8" }, false],
])("with %j the command speaks Chinese: %s", (env, isChinese) => {
  const { stdout } = spawnSync(process.execPath, [CLI, "check", "-"], { input: FAULTY, env, encoding: "utf8" });
  expect(stdout).toContain("rke1/invalid-value");
  expect(/\p{Script=Han}/u.test(stdout)).toBe(isChinese);
});

test("the server speaks the language that another editor asks for", async () => {
  const server = await startServer(makeFolder(), {}, "zh-CN");
  onTestFinished(async () => void (await server.stop()));
  const [{ message }] = await (await server.open("cluster.yml", FAULTY)).diagnostics();
  expect(message).toMatch(/calcio.*\p{Script=Han}/u);
});
