import { describe, expect, test } from "vitest";
import { workshop } from "../support/issuance";
import { makeCertificate, makeEcKey, makeKey } from "../support/openssl";
import { findingsIn } from "../support/workspace";

describe("a request from a subject and names", () => {
  test.each([
    ["rsa2048", "rsaEncryption 2048"],
    ["RSA-3072", "rsaEncryption 3072"],
    ["rsa4096", "rsaEncryption 4096"],
    ["p256", "id-ecPublicKey 256"],
    ["P-384", "id-ecPublicKey 384"],
    ["ed25519", "ED25519"],
  ])("with a %s key verifies, and belongs to that key", async (type, key) => {
    const shop = workshop();
    await shop.succeed("csr --out o --cn a.example.test --key-type", type);
    expect(shop.request("o/a.example.test-csr.pem")).toMatchObject({ key, names: "DNS:a.example.test" });
    expect(shop.openssl("req -noout -pubkey -in o/a.example.test-csr.pem")).toBe(
      shop.openssl("pkey -pubout -in o/a.example.test-key.pem"),
    );
  });

  test.each([
    ["rancher", "Server"],
    ["etcd", "Server, Client"],
    ["client", "Client"],
    ["server", "Server"],
  ])("for %s has its usages, an RSA 2048 key, and files with no finding", async (purpose, usages) => {
    const shop = workshop();
    await shop.succeed(`csr --out o --cn node --san 192.0.2.1 --purpose ${purpose}`);
    expect(shop.list("o")).toEqual(["node-csr.pem", "node-key.pem", "node-openssl.cnf"]);
    expect(shop.request("o/node-csr.pem")).toMatchObject({ usages, key: "rsaEncryption 2048", names: "IP:192.0.2.1" });
    expect(await findingsIn(shop.folder, "o")).toEqual([]);
  });

  test.each([
    ["a.test，１９２．０．２．１、B.Test.；a.test", "DNS:a.test, IP:192.0.2.1, DNS:b.test"],
    ["*.例子.测试 牧场。cn", "DNS:*.xn--fsqu00a.xn--0zwm56d, DNS:xn--mes554d.cn"],
    ["[FD00:0::1] ::ffff:192.0.2.1", "IP:FD00:0:0:0:0:0:0:1, IP:192.0.2.1"],
    [
      'DNS:192.0.2.1, IP Address:192.0.2.2\n- "a_b.test"\nDNS.2 = dns.test',
      "IP:192.0.2.1, IP:192.0.2.2, DNS:a_b.test, DNS:dns.test",
    ],
  ])("reads the list %j", async (list, names) => {
    const shop = workshop();
    await shop.succeed("csr --out . --cn x --key-type p256 --san", list);
    expect(shop.request("x-csr.pem").names).toBe(names);
  });

  test.each([
    "/C=cn/ST=北京/O=示例, Ltd./OU=a/OU=b $HOME #1 \"x\" 'y' \\\\z/emailAddress=ops@example.test/CN=x",
    "C=CN，O=示例, CN=x",
  ])("with the subject %s is what openssl makes from the config beside it", async (subject) => {
    const shop = workshop();
    await shop.succeed("csr --out . --san *.example.test,fd00::1,192.0.2.1,b.test --subject", subject);
    expect(shop.request("x-csr.pem").subject).toMatch(/^C=CN,.*O=示例/);
    // RSA signs alike each time, so the two are equal to the last byte.
    expect(shop.openssl("req -new -config x-openssl.cnf -key x-key.pem")).toBe(shop.read("x-csr.pem"));
  });

  test("uses an existing key, encrypted or not, and makes none", async () => {
    const shop = workshop({ "k.pem": makeEcKey(), pass: "秘密 pass\n", wrong: "no\n" });
    shop.openssl("pkey -in k.pem -aes256 -passout file:pass -out locked.pem");
    expect((await shop.run("csr --out o --cn x --key locked.pem")).err).toMatch(
      /locked.pem is encrypted.*--passphrase-file/,
    );
    expect((await shop.run("csr --out o --cn x --key locked.pem --passphrase-file wrong")).err).toMatch(
      /does not open locked.pem/,
    );
    await shop.succeed("csr --out o --cn x --key locked.pem --passphrase-file pass");
    expect(shop.list("o")).toEqual(["x-csr.pem", "x-openssl.cnf"]);
    expect(shop.openssl("req -noout -pubkey -in o/x-csr.pem")).toBe(shop.openssl("pkey -pubout -in k.pem"));
  });

  test("encrypts the key only if asked to", async () => {
    const shop = workshop({ pass: "open sesame\n" });
    await shop.succeed("csr --out . --cn x --key-type p256 --encrypt-key --passphrase-file pass");
    expect(shop.read("x-key.pem")).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY/);
    expect(shop.openssl("pkey -pubout -passin file:pass -in x-key.pem")).toBe(
      shop.openssl("req -noout -pubkey -in x-csr.pem"),
    );
  });

  test.each([
    [["--cn", "x", "--san", "10.0.0.256"], /"10.0.0.256" is not an IP address/],
    [["--cn", "x", "--san", "10.0.0.0/8"], /"10.0.0.0\/8" is a range/],
    [["--cn", "x", "--san", "https://a.test/"], /is a URL/],
    [["--cn", "x", "--san", "a.test:443"], /"a.test:443" has a port/],
    [["--cn", "x", "--san", "fd00:::1"], /not an IPv6 address/],
    [["--cn", "x", "--san", "a*.example.test"], /would never match/],
    [["--cn", "x", "--san", "a..test"], /"a..test" is neither/],
    [["--cn", "10.0.0.256"], /"10.0.0.256" is not an IP address/],
    [["--subject", "/C=CHN/CN=x"], /country "CHN" is not a code of two letters/],
    [["--subject", "/XY=1/CN=x"], /"XY" is not a part of a subject/],
    [["--cn", "x".repeat(65)], /longer than the 64/],
    [["--cn", "My Server", "--purpose", "rancher"], /needs the host names/],
    [["--cn", "x", "--key-type", "dsa"], /--key-type cannot be "dsa"/],
    [["--cn", "x", "--key", "absent.pem"], /absent.pem cannot be read: there is no such file/],
    [["--cn", "x", "--key", "ed448.pem"], /Go cannot use: Ed448/],
    [["--cn", "x", "--renew", "y"], /exactly one of/],
    [["--cn", "x", "--etcd-san", "y"], /--etcd-san does not go with --cn/],
    [["--cn", "x", "--passphrase", "y"], /no option --passphrase/],
  ])("is refused for %j, and nothing is written", async (args, message) => {
    const shop = workshop({ "ed448.pem": makeKey("ed448") });
    expect(await shop.run("csr --out o", ...args)).toMatchObject({ status: 2, err: expect.stringMatching(message) });
    expect(shop.list()).toEqual(["ed448.pem"]);
  });
});

describe("a request from openssl.cnf", () => {
  const CONFIG = `[req]
default_bits = 3072
default_keyfile = ../elsewhere.pem
distinguished_name = dn
req_extensions = ext
[dn]
C = Country
C_default = CN
CN = Common name
[ext]
subjectAltName = DNS:a.test, IP:$ENV::NODE_IP
`;

  test("takes prompted fields and variables from --set, never from the environment", async () => {
    const shop = workshop({ "req.cnf": CONFIG });
    process.env.NODE_IP = "192.0.2.99";
    const refused = await shop.run("csr --out o --config req.cnf --set CN=a.test");
    delete process.env.NODE_IP;
    expect(refused).toMatchObject({ status: 2, err: expect.stringMatching(/needs a value for NODE_IP/) });
    await shop.succeed("csr --out o --config req.cnf --set CN=a.test --set NODE_IP=192.0.2.1");
    expect(shop.list()).toEqual(["o/a.test-csr.pem", "o/a.test-key.pem", "req.cnf"]);
    expect(shop.request("o/a.test-csr.pem")).toMatchObject({
      subject: "C=CN,CN=a.test",
      names: "DNS:a.test, IP:192.0.2.1",
      key: "rsaEncryption 3072",
    });
    expect(shop.read("o/a.test-key.pem")).not.toContain("ENCRYPTED");
  });

  test("names a value that openssl would refuse", async () => {
    const shop = workshop({ "req.cnf": CONFIG });
    const { status, err } = await shop.run(
      "csr --out o --config req.cnf --set CN=a --set NODE_IP=192.0.2.1 --set C=CHN",
    );
    expect([status, err]).toEqual([2, expect.stringContaining("CHN")]);
  });
});

describe("a request from a certificate", () => {
  const key = makeEcKey("P-384");
  const extensions = [
    "subjectAltName=DNS:a.test,DNS:192.0.2.7,IP:192.0.2.1,URI:spiffe://a/b",
    "extendedKeyUsage=serverAuth,clientAuth",
    "keyUsage=critical,digitalSignature",
  ];
  const certificate = makeCertificate({ key, subject: "/C=CN/O=示例+OU=x/CN=a.test", extensions });

  test("keeps subject, usages and the key, and changes the names as told", async () => {
    const shop = workshop({ "tls.crt": certificate, "tls.key": key });
    await shop.succeed("csr --out . --renew tls.crt --san b.test --drop-san 192.0.2.1");
    expect(shop.request("tls.csr")).toEqual({
      ...shop.signed("tls.crt"),
      names: "DNS:a.test, DNS:192.0.2.7, IP:192.0.2.7, DNS:b.test, URI:spiffe://a/b",
    });
    expect(shop.openssl("req -noout -pubkey -in tls.csr")).toBe(shop.openssl("pkey -pubout -in tls.key"));
  });

  test("makes a key of the same kind in another folder, from a Secret too", async () => {
    const secret = `apiVersion: v1\nkind: Secret\ndata:\n  tls.crt: ${Buffer.from(certificate).toString("base64")}\n`;
    const shop = workshop({ "secret.yaml": secret });
    await shop.succeed("csr --out o --renew secret.yaml");
    expect(shop.list("o")).toEqual(["a.test-csr.pem", "a.test-key.pem"]);
    expect(shop.request("o/a.test-csr.pem").key).toBe("id-ecPublicKey 384");
  });

  test("gives a certificate that relied on its common name a SAN", async () => {
    const shop = workshop({
      "old.pem": makeCertificate({ subject: "/CN=a.test", extensions: ["extendedKeyUsage=serverAuth"] }),
    });
    await shop.succeed("csr --out . --renew old.pem");
    expect(shop.request("old-csr.pem").names).toBe("DNS:a.test");
  });

  test("cannot drop a name that is not there", async () => {
    expect(
      (await workshop({ "tls.crt": certificate }).run("csr --out o --renew tls.crt --drop-san c.test")).err,
    ).toMatch(/c.test cannot be dropped/);
  });
});
