import assert from "node:assert/strict";
import { authority, keyPem, pemsOf, server } from "../../support/issue";
import { textOf } from "./support/editing";
import { expectFindings, runAction } from "./support/features";
import { test } from "./support/runner";

const today = new Date();
const middle = authority({ issuer: authority({ today }), today });
const leaf = server(middle, { today, until: 45 });

test("a chain in the wrong order gets its finding and its fix", async (sandbox) => {
  const document = await sandbox.open("all.pem", pemsOf(middle, leaf) + keyPem(leaf.key));
  await expectFindings(document, ["Error cert/chain-order 1:1-1:28"]);
  await runAction(document, "BEGIN", "Put the certificate first, then its issuers");
  assert.equal(textOf(document), pemsOf(leaf, middle) + keyPem(leaf.key));
  await expectFindings(document, []);
});

test("so does a block that was copied with its indentation", async (sandbox) => {
  const document = await sandbox.open("tls.crt", leaf.pem.replace(/^(?=.)/gm, "  "));
  await expectFindings(document, ["Error cert/damaged-block 1:3-1:30"]);
  await runAction(document, "BEGIN", "Write the block as well-formed PEM");
  assert.equal(textOf(document), leaf.pem);
  await expectFindings(document, []);
});

test("the warning period is a setting", async (sandbox) => {
  const document = await sandbox.open("tls.crt", leaf.pem);
  await sandbox.set("rkeDoctor.expiryWarningDays", 60);
  await expectFindings(document, ["Warning cert/expires-soon 1:1-1:28"]);
  await sandbox.set("rkeDoctor.expiryWarningDays", 30);
  await expectFindings(document, []);
});
