import { resolve } from "node:path";
import { expect, test } from "vitest";
import { findingsIn } from "../../support/workspace";

async function findingsOf(incident: string) {
  const findings = await findingsIn(resolve("examples/incidents", incident));
  const causes = ({ related = [] }: any) => related.filter(({ message }: any) => message.includes("may be the cause"));
  return findings.map((one) => [one.file, one.rule, ...causes(one).map(({ file }: any) => file)].join(" "));
}

test("the node that waits has no worker, and its log says so", async () => {
  expect(await findingsOf("node-waits")).toMatchInlineSnapshot(`
    [
      "rancher-agent.log log/token-in-clear",
      "rancher-agent.log log/tunnel-opening",
      "rancher-agent.log log/waiting-to-register register-first-node.sh",
      "register-first-node.sh rancher/role-without-node",
      "start-rancher.sh rancher/audit-log-place",
      "start-rancher.sh rancher/repeated-variable",
    ]
  `);
});

test("the nodes behind a proxy have none of their own", async () => {
  expect(await findingsOf("rke2-behind-proxy")).toMatchInlineSnapshot(`
    [
      "cluster.yaml provisioning/nodes-without-proxy",
      "rancher-system-agent.log log/probe-files",
      "rancher-system-agent.log log/agent-at-work",
      "workload.log log/containers-unready cluster.yaml",
    ]
  `);
});
