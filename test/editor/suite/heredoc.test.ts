import assert from "node:assert/strict";
import { expectFindings, runAction } from "./support/features";
import { test } from "./support/runner";
import { FAULTY } from "./support/samples";

const SCRIPT = `#!/bin/sh\ncat > cluster.yml <<EOF\n${FAULTY.replace("192.0.2.1", "$NODE_IP")}EOF\nrke up\n`;

test("marks and fixes a fault on the script's own line", async (sandbox) => {
  const document = await sandbox.open("create.sh", SCRIPT);
  await expectFindings(document, ["Error rke1/invalid-value 8:11-8:17"]);
  await runAction(document, "calcio", "Change to calico");
  assert.equal(document.getText(), SCRIPT.replace("calcio", "calico"));
  await expectFindings(document, []);
  assert.equal(document.languageId, "shellscript");
});
