import { resolve } from "node:path";
import { expect, test } from "vitest";
import { findingsIn } from "../../support/workspace";

test("the example has one finding for each of its faults", async () => {
  const findings = await findingsIn(resolve("examples/incidents/etcd-virtual-ip"));
  expect(findings.map(({ file, line, severity, rule }) => `${file}:${line} ${severity} ${rule}`)).toEqual([
    "etcd-node-a.log:1 info log/same-name-other-key",
    "start-third-member.sh:8 error etcd/started-before-member-add",
    "start-third-member.sh:9 error etcd/name-not-in-cluster",
    "start-third-member.sh:12 error shell/space-after-comma",
    "start-third-member.sh:12 info etcd/members-share-host",
    "start-third-member.sh:16 error cert/wrong-issuer",
  ]);
});
