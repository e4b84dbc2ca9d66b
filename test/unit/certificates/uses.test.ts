import { test } from "vitest";
import { authority, ecKey, HOST, keyPem, server } from "../../support/issue";
import { stating } from "../../support/uses";
import { expectIn } from "./marks";

const root = authority();
const leaf = server(root);
const FILES = { "a.pem": leaf.pem, "b.pem": keyPem(leaf.key), "c.pem": root.pem };

const expectUse = (text: string, findings: string[], terms: object = {}, files = {}, says?: string) =>
  expectIn("use.txt", text, findings, { ...stating({ role: "server", ...terms }, { ...FILES, ...files }), says });

test("a sound use is quiet", () => expectUse(`cert=a.pem key=b.pem ca=c.pem name=${HOST}`, []));

test("a fault is marked where its file is named", () => {
  expectUse("cert=«a.pem» key=b.pem", ["error key-mismatch"], {}, { "b.pem": keyPem(ecKey()) });
  expectUse("cert=a.pem key=«b.pem»", ["error wrong-content"], {}, { "b.pem": leaf.pem });
  expectUse("cert=a.pem ca=«c.pem»", ["error expired"], {}, { "c.pem": authority({ key: root.key, until: -1 }).pem });
  expectUse("cert=a.pem name=«other.example.com»", ["error name-not-covered"]);
});

test("a damaged trust file is one fault", () =>
  expectUse("cert=a.pem ca=«c.pem»", ["error damaged-block"], {}, { "c.pem": ` ${root.pem}` }));

test("a trusted CA that Go cannot load is a fault of the use", () => {
  const odd = authority({ key: ecKey("secp256k1") });
  expectUse(
    "cert=a.pem ca=«c.pem»",
    ["error unparsable"],
    {},
    { "a.pem": server(odd).pem, "c.pem": odd.pem + root.pem },
  );
});

test("a peer needs both usages", () =>
  expectUse("cert=«a.pem»", ["error missing-usage"], { role: "peer" }, {}, "clientAuth"));

test("a CA must be one", () => {
  expectUse("cert=«a.pem»", ["error issuer-not-ca"], { role: "ca" });
  expectUse("cert=c.pem", [], { role: "ca" });
});

test("an intermediate that is not sent is named", () => {
  const middle = authority({ issuer: root });
  const below = server(middle).pem;
  expectUse(
    "cert=«a.pem» ca=c.pem",
    ["error missing-intermediate"],
    {},
    { "a.pem": below, "d.pem": middle.pem },
    "d.pem",
  );
  expectUse("cert=a.pem ca=c.pem", [], {}, { "a.pem": below + middle.pem });
  expectUse(
    "cert=«a.pem» ca=c.pem",
    ["error missing-intermediate"],
    { firstOnly: true },
    { "a.pem": below + middle.pem },
  );
});

test("rke wants RSA", () => expectUse("cert=a.pem key=«b.pem»", ["error key-not-rsa"], { rsaOnly: true }));

test("etcd wants only certificates in its trust file", () => {
  const files = { "c.pem": root.pem + keyPem(root.key) };
  expectUse("cert=a.pem ca=«c.pem»", ["error key-in-trust-file"], { trustsOnlyCertificates: true }, files);
  expectUse("cert=a.pem ca=c.pem", [], {}, files);
});
