import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { workshop } from "../support/issuance";
import { derOf, makeCertificate, makeEcKey, makeRequest, pemOf } from "../support/openssl";
import { findingsIn, type Files } from "../support/workspace";

const CA = ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign", "subjectKeyIdentifier=hash"];
const key = makeEcKey();
const root = makeCertificate({ key, subject: "/CN=根 CA", extensions: CA, days: 5000, stringMask: "pkix" });
const request = makeRequest({ extensions: ["subjectAltName=DNS:a.test,IP:192.0.2.1", "extendedKeyUsage=serverAuth"] });
const SIGN = "sign a-csr.pem --ca ca.pem --ca-key ca-key.pem";
const DAY = 86_400_000;

const shopWith = (files: Files = {}) => workshop({ "ca.pem": root, "ca-key.pem": key, "a-csr.pem": request, ...files });

describe("signing", () => {
  test("shows what it signs, keeps names and usages, and names the issuer byte for byte", async () => {
    const shop = shopWith();
    expect(await shop.succeed(SIGN, "--days", "30")).toMatch(
      /create +a.pem +certificate for CN=test; DNS a.test; IP 192.0.2.1; serverAuth/,
    );
    expect(shop.signed("a.pem")).toMatchObject({
      names: "DNS:a.test, IP:192.0.2.1",
      usages: "Server",
      constraints: "CA:FALSE",
    });
    expect(shop.openssl("verify -x509_strict -purpose sslserver -verify_ip 192.0.2.1 -CAfile ca.pem a.pem")).toBe(
      "a.pem: OK\n",
    );
    expect(Math.round((Date.parse(shop.certificate("a.pem").validTo) - Date.now()) / DAY)).toBe(30);
    const issuerBytes = (option: string, file: string) =>
      shop.openssl(`x509 -noout -nameopt dump_all,dump_der ${option} -in ${file}`).replace(/^\w+/, "");
    expect(issuerBytes("-issuer", "a.pem")).toBe(issuerBytes("-subject", "ca.pem"));
  });

  test.each(["rsa2048", "p384", "ed25519"])("works with a CA of our own on %s, past the year 2050", async (type) => {
    const shop = shopWith();
    await shop.succeed(`ca --cn own --out . --days 20000 --key-type ${type}`);
    await shop.succeed("sign a-csr.pem --ca own.pem --ca-key own-key.pem --days 19000");
    expect(shop.openssl("verify -x509_strict -check_ss_sig -CAfile own.pem a.pem")).toBe("a.pem: OK\n");
  });

  test("grants CA rights only when told to, and no extension that it does not know", async () => {
    const shop = shopWith({ "a-csr.pem": makeRequest({ extensions: [...CA, "1.2.3.4=critical,DER:0500"] }) });
    expect(await shop.succeed(SIGN)).toMatch(/asks to be a CA. That is not granted[^]*left out: 1.2.3.4/);
    expect(shop.signed("a.pem")).toMatchObject({ constraints: "CA:FALSE", keyUsages: "Digital Signature" });
    expect(shop.openssl("x509 -noout -text -in a.pem")).not.toContain("1.2.3.4");
    await shop.succeed(SIGN, "--allow-ca", "--force");
    expect(shop.signed("a.pem")).toMatchObject({ constraints: "CA:TRUE", keyUsages: "Certificate Sign" });
  });

  test("--allow-ca makes no CA of a request that does not ask", async () => {
    const shop = shopWith();
    await shop.succeed(SIGN, "--allow-ca");
    expect(shop.signed("a.pem").constraints).toBe("CA:FALSE");
  });

  test("with an intermediate whose key is encrypted, the result carries the intermediate", async () => {
    const ownKey = makeEcKey();
    const middle = makeCertificate({
      key: ownKey,
      subject: "/CN=middle",
      extensions: CA,
      issuer: { certificate: root, key },
    });
    const shop = shopWith({ "chain.pem": root + middle, "clear.pem": ownKey, pass: "sesame\n" });
    shop.openssl("ec -in clear.pem -aes128 -passout file:pass -out locked.pem");
    await shop.succeed("sign a-csr.pem --ca chain.pem --ca-key locked.pem --passphrase-file pass --out o");
    expect(shop.read("o/a.pem").replace(/^[^]*?END CERTIFICATE-----\n/, "")).toBe(middle);
    expect(shop.openssl("verify -CAfile ca.pem -untrusted o/a.pem o/a.pem")).toBe("o/a.pem: OK\n");
  });

  test("warns of a name that the CA may not sign for", async () => {
    const shop = shopWith({
      "ca.pem": makeCertificate({
        key,
        subject: "/CN=ca",
        extensions: [...CA, "nameConstraints=permitted;DNS:b.test"],
      }),
    });
    expect(await shop.succeed(SIGN)).toMatch(
      /warning: Go will refuse the certificate for a-csr.pem: a name lies outside/,
    );
  });

  const forged = pemOf(
    "CERTIFICATE REQUEST",
    Buffer.from(derOf(request).toString("latin1").replace("a.test", "b.test"), "latin1"),
  );
  test.each<[string, Files, RegExp]>([
    ["a changed request", { "z-csr.pem": forged }, /signature of z-csr.pem does not hold/],
    ["a certificate as the request", { "z-csr.pem": root }, /z-csr.pem holds no certificate request/],
    ["another key", { "ca-key.pem": makeEcKey() }, /key in ca-key.pem does not match the CA in ca.pem/],
    [
      "a leaf as the CA",
      { "ca.pem": makeCertificate({ key, extensions: ["basicConstraints=CA:FALSE"] }) },
      /is not a CA/,
    ],
    [
      "an expired CA",
      { "ca.pem": makeCertificate({ key, extensions: CA, issuer: { certificate: root, key }, days: -1 }) },
      /CA in ca.pem expired/,
    ],
    ["a request named like the CA", { "ca-csr.pem": request }, /would replace ca.pem/],
    ["a key where the certificate goes", { "a.pem": key }, /a.pem holds a private key/],
  ])("%s stops the whole run, even with --force", async (_, files, message) => {
    const shop = shopWith(files);
    const before = shop.contents();
    expect(await shop.run("sign . --ca ca.pem --ca-key ca-key.pem --force")).toMatchObject({
      status: 2,
      err: expect.stringMatching(message),
    });
    expect(shop.contents()).toEqual(before);
  });

  test("a state file without a CA is named", async () => {
    expect((await shopWith({ "c.rkestate": "{" }).run("sign a-csr.pem --state c.rkestate")).err).toMatch(
      /c.rkestate holds no kube-ca/,
    );
  });
});

describe("Rancher", () => {
  const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

  test("its certificates verify and have no finding, and a second run keeps CA and key", async () => {
    const shop = workshop();
    const out = await shop.succeed("rancher-certs --san rancher.example.test --san 192.0.2.10 --out ssl");
    const first = shop.contents("ssl");
    expect(Object.keys(first)).toEqual(["cacerts-key.pem", "cacerts.pem", "tls.crt", "tls.key"]);
    expect(
      shop.openssl("verify -x509_strict -purpose sslserver -verify_ip 192.0.2.10 -CAfile ssl/cacerts.pem ssl/tls.crt"),
    ).toContain("OK");
    expect(out).toMatch(
      /ssl\/tls.crt:\/etc\/rancher\/ssl\/cert.pem:ro[^]*create secret generic tls-ca --from-file=cacerts.pem=/,
    );
    expect(out).toContain(`--ca-checksum ${sha256(first["cacerts.pem"])}`);
    expect(await findingsIn(shop.folder)).toEqual([]);

    await shop.succeed("rancher-certs --san new.example.test --out ssl --force");
    expect(shop.contents("ssl")).toEqual({ ...first, "tls.crt": shop.read("ssl/tls.crt") });
    expect(shop.openssl("verify -verify_hostname new.example.test -CAfile ssl/cacerts.pem ssl/tls.crt")).toContain(
      "OK",
    );
  });

  test("the checksum is that of the trimmed text and one line feed", async () => {
    const crlf = root.replaceAll("\n", "\r\n");
    const shop = workshop({ "a.pem": `\n ${root}\n\n`, "b.pem": crlf, "key.pem": key, "both.pem": root + key });
    expect(await shop.succeed("ca-checksum a.pem")).toBe(`${sha256(root)}\n`);
    expect(await shop.succeed("ca-checksum b.pem")).toBe(`${sha256(`${crlf.trimEnd()}\n`)}\n`);
    expect((await shop.run("ca-checksum key.pem")).err).toMatch(/key.pem holds no PEM certificate/);
    expect((await shop.run("ca-checksum both.pem")).err).toMatch(/both.pem also holds a private key/);
  });
});
