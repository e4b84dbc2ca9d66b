import assert from "node:assert/strict";
import { makeCertificate, makeEcKey, makeRequest, openssl } from "../../support/openssl";
import { hoverOn } from "./support/features";
import { test } from "./support/runner";
import { lines } from "./support/samples";

const issuerKey = makeEcKey();
const authority = makeCertificate({ key: issuerKey, subject: "/CN=Test CA", extensions: ["basicConstraints=CA:TRUE"] });
const leaf = makeCertificate({
  subject: "/CN=rancher.example.test",
  extensions: ["subjectAltName=DNS:rancher.example.test,IP:192.0.2.7,IP:2001:db8::7"],
  issuer: { certificate: authority, key: issuerKey },
  days: 90,
});

const lastLineOf = (pem: string) => pem.trimEnd().split(/\r?\n/).at(-3)!;

function expectLeaf(markdown: string) {
  const fingerprint = openssl(["x509", "-in", "pem", "-noout", "-fingerprint", "-sha256"], { pem: leaf });
  assert.match(markdown, /^\*\*Certificate\*\* `CN=rancher\.example\.test`/);
  assert.match(markdown, /\*\*DNS\*\* `rancher\.example\.test`/);
  assert.match(markdown, /\*\*IP\*\* `192\.0\.2\.7`, `2001:db8::7`/);
  assert.match(markdown, /\*\*Issuer\*\* `CN=Test CA`/);
  assert.match(markdown, /89 days left/);
  assert.ok(markdown.includes(fingerprint.split("=")[1].trim()), markdown);
}

test("decodes each block of a bundle", async (sandbox) => {
  const document = await sandbox.open("chain.pem", leaf + authority);
  assert.equal(document.languageId, "pem");
  expectLeaf((await hoverOn(document, lastLineOf(leaf))).markdown);
  const { markdown } = await hoverOn(document, lastLineOf(authority));
  assert.match(markdown, /^\*\*Certificate\*\* `CN=Test CA`[^]*\*\*CA\*\* yes/);
});

test("decodes base64 in a Secret", async (sandbox) => {
  const encoded = Buffer.from(leaf).toString("base64");
  const document = await sandbox.open(
    "tls.yaml",
    lines("apiVersion: v1", "kind: Secret", "data:", `  tls.crt: ${encoded}`),
  );
  const { markdown, range } = await hoverOn(document, encoded.slice(300));
  expectLeaf(markdown);
  assert.equal(range.start.line, 3);
});

test("decodes a request", async (sandbox) => {
  const document = await sandbox.open("etcd.csr", makeRequest({ subject: "/CN=kube-etcd" }));
  assert.match((await hoverOn(document, "BEGIN")).markdown, /^\*\*Certificate request\*\* `CN=kube-etcd`/);
});

test("names a key's type and shows none of it", async (sandbox) => {
  const { markdown } = await hoverOn(await sandbox.open("ca.key", issuerKey), "BEGIN");
  assert.match(markdown, /^\*\*Private key\*\* EC\w* P-256/);
  assert.doesNotMatch(markdown, /[\w+/:]{16}/);
});
