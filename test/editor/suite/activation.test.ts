import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../harness/waiting";
import { replace } from "./support/editing";
import { expectFindings, extension } from "./support/features";
import { test } from "./support/runner";
import { DEPLOYMENT, FAULT, FAULTY, lines } from "./support/samples";

// No event says that nothing will happen, so this outlasts the client's pause after typing.
const QUIET_MS = 2000;

test("starts no server for unrelated YAML, Markdown, shell and log files", async (sandbox) => {
  const deployment = await sandbox.open("deployment.yaml", DEPLOYMENT);
  await sandbox.open("cluster.yaml", lines("kind: Cluster", "nodes:", "  - role: control-plane"));
  await sandbox.open("README.md", lines("# Notes", "", "Renew the certificate in May."));
  await sandbox.open("build.sh", lines("#!/bin/sh", "cat > out.yml <<EOF", "name: web", "EOF"));
  await sandbox.open("shop.log", lines("10:00:01 ERROR context deadline exceeded"));
  await eventually(() => assert.ok(extension().isActive));
  await replace(deployment, "web", "api");
  await sleep(QUIET_MS);
  assert.equal(extension().exports.isServerStarted(), false);
});

test("starts the server when a cluster is pasted into an open file", async (sandbox) => {
  const document = await sandbox.open("notes.yml", "later");
  await sleep(QUIET_MS);
  assert.equal(extension().exports.isServerStarted(), false);
  await replace(document, "later", FAULTY);
  await expectFindings(document, [FAULT]);
  assert.equal(extension().exports.isServerStarted(), true);
});
