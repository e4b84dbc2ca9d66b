import { resolve } from "node:path";
import { expect, test } from "vitest";
import { findingsIn } from "../../support/workspace";

async function findingsOf(incident: string) {
  const findings = await findingsIn(resolve("examples/incidents", incident));
  const causes = ({ related = [] }: any) => related.filter(({ message }: any) => message.includes("may be the cause"));
  return findings.map((one) => [one.file, one.rule, ...causes(one).map(({ file }: any) => file)].join(" "));
}

test("the node that waits has no worker, and its log says so", async () => {
  expect(await findingsOf("node-waits")).toMatchInlineSnapshot();
});

test("the nodes behind a proxy have none of their own", async () => {
  expect(await findingsOf("rke2-behind-proxy")).toMatchInlineSnapshot();
});
