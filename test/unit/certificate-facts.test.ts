import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import {
  makeCertificate,
  makeEcKey,
  makeKey,
  makeOpenSshKey,
  makeRequest,
  makeRsaKey,
  openssl,
} from "../support/openssl";
import { damageIn, hoverAlone, hoverText, NOW } from "../support/pem-hover";

const DAY = 86_400_000;
const rsaKey = makeRsaKey();
const ecKey = makeEcKey();
const hover = (pem: string, now = NOW) => hoverText("a.pem", pem, 0, now);

function fieldOf(pem: string, ...options: string[]): string {
  return openssl(["x509", "-in", "crt", "-noout", ...options], { crt: pem }).replace(/^[^=]*=|\n/g, "");
}
const dateOf = (pem: string, option: string) => new Date(fieldOf(pem, option));
const minuteOf = (date: Date) => date.toISOString().slice(0, 16).replace("T", " ");

const SERVER = [
  "subjectAltName=DNS:kubernetes,IP:10.43.0.1,DNS:*.example.test,IP:fd00::1,email:ops@example.test,URI:spiffe://test/a",
  "keyUsage=critical,digitalSignature,keyEncipherment,decipherOnly",
  "extendedKeyUsage=serverAuth,clientAuth,1.2.3.4",
  "basicConstraints=CA:FALSE",
];
const NAME_LINES = [
  "DNS kubernetes, *.example.test",
  "IP 10.43.0.1, fd00::1",
  "Email ops@example.test",
  "URI spiffe://test/a",
];
const USAGE_LINE = "Usages serverAuth, clientAuth, 1.2.3.4 · digitalSignature, keyEncipherment, decipherOnly";

describe("a certificate", () => {
  const ca = makeCertificate({
    key: ecKey,
    subject: "/CN=kube-ca",
    extensions: ["basicConstraints=CA:TRUE,pathlen:0"],
  });
  const issuer = { certificate: ca, key: ecKey };
  const leaf = makeCertificate({
    key: rsaKey,
    subject: "/O=system:masters/CN=kube-apiserver",
    extensions: SERVER,
    issuer,
  });
  const [notBefore, notAfter] = [dateOf(leaf, "-startdate"), dateOf(leaf, "-enddate")];

  test("shows its facts, the most wanted first", () => {
    expect(hover(leaf, new Date(+notAfter - 100.5 * DAY))?.split("\n")).toEqual([
      "Certificate O=system:masters, CN=kube-apiserver",
      ...NAME_LINES,
      "Issuer CN=kube-ca",
      `Valid 100 days left · ${minuteOf(notBefore)} UTC to ${minuteOf(notAfter)} UTC`,
      "Chain incomplete",
      "↳ kube-ca · not found",
      "Key RSA, 2048 bits · Signature ECDSA-SHA256 · CA no",
      USAGE_LINE,
      `Serial ${fieldOf(leaf, "-serial")}`,
      `SHA-256 ${fieldOf(leaf, "-fingerprint", "-sha256")}`,
    ]);
  });

  test("of a CA", () => {
    expect(hover(ca)).toMatch(
      /SANs none\nIssuer same as the subject\n.*\nChain self-signed.*\n.*CA yes, path length 0\nUsages not restricted/,
    );
  });

  test.each([
    [+notAfter - 1.5 * DAY, "Valid 1 day left"],
    [+notAfter, "Valid less than a day left"],
    [+notAfter + 1000, "Expired less than a day ago"],
    [+notAfter + 3 * DAY, "Expired 3 days ago"],
    [+notBefore - 2 * DAY, "Not valid for 2 more days"],
  ])("counts days (%#)", (now, expected) => {
    expect(hover(leaf, new Date(now))).toContain(expected);
  });

  test("valid beyond 2049", () => {
    const pem = makeCertificate({ days: 36500 });
    expect(hover(pem)).toContain(`to ${minuteOf(dateOf(pem, "-enddate"))} UTC`);
  });

  test.each(["0", "-5", "-129", "128", "0x0102030405060708090a0b0c0d0e0f101112131415161718"])("serial %s", (serial) => {
    const pem = makeCertificate({ key: ecKey, extensions: SERVER, args: ["-set_serial", serial] });
    expect(hover(pem)).toContain(`Serial ${fieldOf(pem, "-serial")}\n`);
  });

  test("of version 1", () => {
    // Newer releases of openssl write version 3 unless told otherwise.
    const args = spawnSync("openssl", ["req", "-help"]).output.join().includes("-x509v1") ? ["-x509v1"] : [];
    expect(hover(makeCertificate({ args }))).toMatch(/CA not stated[^]*Version 1\n/);
  });

  test.each([
    ["EC P-384 · Signature ECDSA-SHA384", () => makeEcKey("P-384"), ["-sha384"]],
    ["EC brainpoolP256r1 · Signature ECDSA-SHA256", () => makeEcKey("brainpoolP256r1"), []],
    ["EC SM2 · Signature SM2-SM3", () => makeKey("SM2"), ["-sm3"]],
    ["EC with explicit curve parameters", () => makeKey("EC", "ec_paramgen_curve:P-256", "ec_param_enc:explicit"), []],
    ["Ed25519 · Signature Ed25519", () => makeKey("ed25519"), []],
    ["Ed448 · Signature Ed448", () => makeKey("ed448"), []],
    ["RSA-PSS, 2048 bits · Signature SHA256-RSAPSS", () => makeKey("RSA-PSS"), []],
    ["RSA, 2048 bits · Signature SHA384-RSAPSS", () => rsaKey, ["-sha384", "-sigopt", "rsa_padding_mode:pss"]],
    ["RSA, 1023 bits · Signature SHA256-RSA", () => makeRsaKey(1023), []],
  ])("and a request with %s", (expected, key, args) => {
    const options = { key: key(), args };
    const pem = makeCertificate(options);
    expect(hover(pem)).toContain(`Key ${expected}`);
    expect(hover(pem)).toContain(fieldOf(pem, "-fingerprint", "-sha256"));
    expect(hover(makeRequest(options))).toContain(`Key ${expected}`);
  });

  test.each([
    ["UTF8String", "utf8only", "/C=CN/O=示例公司/CN=集群"],
    ["BMPString", "MASK:0x800", "/O=示例公司/CN=集群"],
    ["T61String", "MASK:0x4", "/O=Müller"],
    ["a multi-valued part", "utf8only", "/DC=test/OU=a+CN=b/emailAddress=a@example.test"],
    ["a value that imitates two", "utf8only", "/O=a, CN=b"],
  ])("with %s in its subject", (_, stringMask, subject) => {
    const pem = makeCertificate({ key: ecKey, subject, stringMask });
    const expected = fieldOf(pem, "-subject", "-nameopt", "utf8,sep_comma_plus_space,sname,esc_2253");
    expect(hover(pem)?.split("\n")[0]).toBe(`Certificate ${expected}`);
  });

  test("with unusual names", () => {
    const names = "subjectAltName=DNS:集群.test,DNS:10.0.0.1,IP:::,otherName:1.2.3;UTF8:x,RID:1.2.4";
    expect(hover(makeCertificate({ subject: "/", extensions: [names] }))).toContain(
      "Certificate empty\nDNS 集群.test, 10.0.0.1\nIP ::\nOther names otherName:1.2.3, RID:1.2.4\n",
    );
  });

  test("with hundreds of names lists the first", () => {
    const names = Array.from({ length: 300 }, (_, index) => `DNS:n${index}.test`);
    expect(hover(makeCertificate({ extensions: [`subjectAltName=${names.join()}`] }))).toContain(
      "n49.test and 250 more\n",
    );
  });

  test("with a malformed extension shows the rest", () => {
    const text = hover(makeCertificate({ extensions: ["subjectAltName=DER:0500"] }));
    expect(damageIn(text)).toEqual([expect.stringContaining("subjectAltName extension is malformed")]);
    expect(text).toContain("Certificate CN=test\nIssuer");
  });

  test("keeps a stranger's text inside code spans", () => {
    const subject = "/CN=` [evil](command:evil) <img evil>/O=``evil\n\n# evil\u202e";
    const pem = makeCertificate({ subject, extensions: ["subjectAltName=DNS:www.evil.test,URI:https://evil.test/`"] });
    const { markdown } = hoverAlone({ path: "a.pem", text: pem }, 0, NOW)!;
    expect(markdown).toContain("[evil](command:evil)");
    expect(markdown.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "")).not.toMatch(/evil|`/);
    expect(markdown).not.toContain("\u202e");
  });
});

describe("a request", () => {
  test("shows what it asks for", () => {
    expect(hover(makeRequest({ key: ecKey, subject: "/CN=etcd", extensions: SERVER }))?.split("\n")).toEqual([
      "Certificate request CN=etcd",
      ...NAME_LINES,
      "Key EC P-256 · Signature ECDSA-SHA256 · CA no",
      USAGE_LINE,
    ]);
  });

  test("keeps its challenge password to itself", () => {
    const cnf = "[req]\nprompt=no\ndistinguished_name=dn\nattributes=a\n[dn]\nCN=etcd\n[a]\nchallengePassword=hunter2";
    const text = hover(openssl(["req", "-new", "-newhdr", "-config", "cnf", "-key", "key"], { cnf, key: ecKey }));
    expect(text).toMatch(/^Certificate request CN=etcd/);
    expect(text).not.toContain("hunter2");
  });
});

describe("a key shows its type and nothing else", () => {
  const convert = (key: string, command: string) => openssl([...command.split(" "), "-in", "key"], { key });
  const ENCRYPT = "-aes256 -passout pass:test";

  test.each([
    ["Private key RSA, 2048 bits · Format PKCS#8", rsaKey, "pkey"],
    ["Private key RSA, 2048 bits · Format PKCS#1", rsaKey, "pkey -traditional"],
    ["Private key EC P-256 · Format PKCS#8", ecKey, "pkey"],
    ["Private key EC P-256 · Format SEC 1", ecKey, "pkey -traditional"],
    ["Private key Ed25519 · Format PKCS#8", makeKey("ed25519"), "pkey"],
    ["Encrypted private key type and size hidden by the passphrase · Format PKCS#8", rsaKey, `pkey ${ENCRYPT}`],
    ["Encrypted private key RSA · Format PKCS#1", rsaKey, `pkey -traditional ${ENCRYPT}`],
    ["Encrypted private key EC · Format SEC 1", ecKey, `pkey -traditional ${ENCRYPT}`],
    ["Public key EC P-256 · Format SPKI", ecKey, "pkey -pubout"],
    ["Public key RSA, 2048 bits · Format PKCS#1", rsaKey, "rsa -RSAPublicKey_out"],
  ])("%s", (expected, key, command) => {
    const pem = convert(key, command);
    expect(hover(pem)).toBe(expected);
    expect(hoverText("a.json", JSON.stringify({ keyPEM: pem }))).toBe(expected);
    expect(hoverText("a.java", pem.replace(/(.*)\n/g, '  "$1\\n" +\n'))).toBe(expected);
  });

  test("whatever key label it has", () => {
    expect(hover(ecKey.replaceAll("PRIVATE", "RSA PRIVATE"))).toBe("Private key EC P-256 · Format PKCS#8");
  });

  test.skipIf(spawnSync("ssh-keygen", ["-?"]).error).each([
    ["Private key Ed25519", "ed25519", "", []],
    ["Private key EC P-384", "ecdsa", "", ["-b", "384"]],
    ["Encrypted private key RSA, 2048 bits", "rsa", "passphrase", ["-b", "2048"]],
  ])("OpenSSH: %s", (expected, type, passphrase, args) => {
    expect(hoverText("id_test", makeOpenSshKey(type, passphrase, ...args))).toBe(`${expected} · Format OpenSSH`);
  });
});
