import assert from "node:assert/strict";
import { expectFindings, hoverOn, runAction } from "./support/features";
import { test } from "./support/runner";
import { lines } from "./support/samples";

const RUNBOOK = lines(
  "1. 启动 the first server:",
  "",
  "   ```yaml",
  "   #cloud-config",
  "   runcmd:",
  "     - |",
  "       cat > /etc/rancher/rke2/config.yaml <<EOF",
  "       node-ip: $(hostname -i)",
  "       cni: calcio",
  "       EOF",
  "   ```",
);

test("checks, explains and fixes a here-document in cloud-init in a fence", async (sandbox) => {
  const document = await sandbox.open("runbook.md", RUNBOOK);
  await expectFindings(document, ["Warning rke2/invalid-value 9:13-9:19"]);
  assert.match((await hoverOn(document, "cni")).markdown, /canal/);
  await runAction(document, "calcio", "Change to calico");
  assert.equal(document.getText(), RUNBOOK.replace("calcio", "calico"));
  await expectFindings(document, []);
  assert.equal(document.languageId, "markdown");
});
