import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "./support/screen";

test("a hover on a PEM file decodes the certificate", async (screen) => {
  const certificate = new X509Certificate(readFileSync("examples/certificates/rancher-chain.pem"));
  await screen.open("certificates/rancher-chain.pem");
  await screen.language("PEM");
  const text = await screen.hover("MII", "SHA-256");
  assert.ok(text.includes(certificate.fingerprint256), text);
  assert.match(text, /DNS rancher\.example\.com/);
  await screen.shoot("pem-hover");
});

test("a hover on a Secret decodes the certificate", async (screen) => {
  await screen.open("certificates/tls-ca-secret.yaml");
  assert.match(await screen.hover("LS0tLS1CRUdJTi", "SHA-256"), /Example Root CA/);
  await screen.shoot("secret-hover");
});
