import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decodeCertificate } from "../../../server/src/pki/certificate";
import { derOf, openssl } from "../../support/openssl";
import { skipsWithout } from "../../support/programs";
import { findingsIn, makeFolder } from "../../support/workspace";

const BUNDLE = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"].find(
  existsSync,
);

const SIGNATURES: [RegExp, string][] = [
  [/^(\w+)WithRSAEncryption$/, "$1-RSA"],
  [/^ecdsa-with-(\w+)$/, "ECDSA-$1"],
];
const squeezed = (text: string) => text.replace(/[\s:]/g, "").toLowerCase();

/** The fields of one certificate, from openssl's text form. */
function fieldsIn(text: string) {
  const field = (pattern: RegExp) => pattern.exec(text)?.[1];
  const extension = (name: string) => field(new RegExp(`X509v3 ${name}:.*\\n +(.*)`));
  const name = (title: string) =>
    Array.from(field(new RegExp(`${title}:\\n((?: {12}.*\\n)+)`))!.matchAll(/^ +[^=]+=(.*)$/gm), (match) => match[1]);
  const curve = field(/NIST CURVE: (.*)/);
  const constraints = extension("Basic Constraints");
  const pathLength = /pathlen:(\d+)/.exec(constraints ?? "")?.[1];
  return {
    version: Number(field(/Version: (\d)/)),
    serial: BigInt(`0x${field(/^serial=(.*)/m)}`),
    subject: name("Subject"),
    issuer: name("Issuer"),
    notBefore: new Date(field(/Not Before: (.*)/)!),
    notAfter: new Date(field(/Not After : (.*)/)!),
    key: curve ? { algorithm: "EC", curve } : { algorithm: "RSA", bits: Number(field(/Public-Key: \((\d+)/)) },
    signatureAlgorithm: SIGNATURES.reduce(
      (own, [from, to]) => own.replace(from, to),
      field(/Signature Algorithm: (\S+)/)!,
    ).toUpperCase(),
    basicConstraints: constraints && {
      ca: constraints.includes("CA:TRUE"),
      pathLength: pathLength && Number(pathLength),
    },
    keyUsages: extension("Key Usage")?.replace("Certificate Sign", "keyCertSign").split(",").map(squeezed),
    subjectKeyId: extension("Subject Key Identifier")?.replaceAll(":", "").toLowerCase(),
    sha256: squeezed(field(/Fingerprint=(.*)/)!),
  };
}

describe.skipIf(skipsWithout("the system's CA bundle", BUNDLE !== undefined))("the system's CA bundle", () => {
  test("decodes as openssl does, root by root", { timeout: 300_000 }, () => {
    const roots = readFileSync(BUNDLE!, "utf8").match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)!;
    expect(roots.length).toBeGreaterThan(50);
    for (const pem of roots) {
      const options = ["-text", "-serial", "-fingerprint", "-sha256", "-nameopt", "sep_multiline,utf8"];
      const theirs = fieldsIn(openssl(["x509", "-in", "pem", "-noout", ...options], { pem }));
      const certificate = decodeCertificate(derOf(pem))!;
      const [subject, issuer] = [certificate.subject, certificate.issuer].map((name) =>
        name.flat().map(({ value }) => value),
      );
      expect({ ...certificate, subject, issuer, keyUsages: certificate.keyUsages?.map(squeezed) }).toMatchObject(
        theirs,
      );
    }
  });

  test.each(["ca-certificates.crt", "roots.pem"])("gets no error or warning as %s", async (name) => {
    const findings = await findingsIn(makeFolder({ [name]: readFileSync(BUNDLE!) }));
    expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  });
});
