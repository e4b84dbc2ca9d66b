import { expect, test } from "vitest";
import { etcdCommands } from "../../../server/src/domains/etcd/format";
import { analyseText, expectFindings } from "../../support/marked";

const name = "start.sh";

test.each([
  ["etcd «–»name a", "error shell/typographic-dash", "U+2013", "etcd --name a"],
  ["etcd --name «‘a’»", "warning shell/curly-quotes", "U+2018", "'a'"],
  ["etcd --name«\u00a0»a", "error shell/lookalike-character", "U+00A0", "--name a"],
  ["etcd --cors a«，»b", "error shell/lookalike-character", '","', "a,b"],
  ["etcd --name «a»\n  --cors b", "error shell/missing-backslash", "backslash", "a \\\n"],
  ["etcd --name a «\\ »\n  --cors b", "error shell/space-after-backslash", "ends here", "a \\\n"],
  ["etcd --name a «\\ »--cors b", "error shell/space-after-backslash", "left over", "a --cors"],
  ["etcd --cors a«, »b", "error shell/space-after-comma", "splits", "a,b"],
  ["etcd --cors a«, »b, c", "error shell/space-after-comma", "once more", "a,b,c"],
  ["etcd «–»name a –cors b –logger zap –metrics basic", "error shell/typographic-dash", "3 more", "zap --metrics"],
])("%j", (marked, finding, says, fixed) => expectFindings(marked, [finding], { name, says, fixed }));

test("a comment after a backslash is not fixed away", () =>
  expectFindings("etcd --name a «\\ »# ours\n  --cors b", ["error shell/space-after-backslash"], { name }));

test("other commands may be damaged", () =>
  expectFindings("etcd --name a\ndocker run –rm “nginx”\n  -p 80:80\necho etcd –name", [], { name }));

test("a command that two formats own is reported once", () => {
  const formats = [etcdCommands, { ...etcdCommands, kind: "other" }];
  const { subjects, findings } = analyseText("etcd –name a", { name, formats });
  expect([subjects.length, findings.length]).toEqual([2, 1]);
});

test("each command has its own finding", () => {
  expect(analyseText("etcd –name a –cors b\netcd –name b", { name }).findings).toHaveLength(2);
});
