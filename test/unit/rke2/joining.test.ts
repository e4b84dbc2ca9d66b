import { createHash } from "node:crypto";
import { describe, test } from "vitest";
import { derOf, makeCertificate, makeEcKey } from "../../support/openssl";
import { expectIn, fires, JOINING, K3S, quiet } from "../../support/rke2";

const server = (url: string) => `server: ${url}\ntoken: example\n`;
const token = (text: string) => JOINING.replace("example", text);
const HASH = "0123456789abcdef".repeat(4);

describe("the server's URL", () => {
  fires("error server-url", server("«http://a.example:9345»"), { fixed: "https://a.example:9345" });
  fires("error server-url", server("«a.example»"), { suggested: "https://a.example:9345" });
  fires("error server-url", server("«a.example:6443»"), {
    says: "a.example:9345",
    suggested: "https://a.example:9345",
  });
  fires("error server-url", server("«https://2001:db8::1:9345»"), { suggested: "[2001:db8::1]:9345" });
  fires("error server-url", server("«https://192.0.2.300:9345»"));
  fires("warning server-url", server("«https://127.0.0.1:6444»"));
  fires("error join-port", server("«https://a.example:6443»"), { suggested: ":9345" });
  fires("warning join-port", server("«https://a.example»"), { suggested: ":9345" });
  fires("info join-port", server("«https://a.example:19345»"));
  fires("warning join-port", server("«https://a.example:9345»"), { name: K3S, suggested: ":6443" });
  quiet(`${JOINING}supervisor-port: 9345\n`, { name: K3S });
  quiet(server("https://[2001:db8::1]:9345"));
});

describe("what a joining node lacks", () => {
  const tokenless = "server: https://a.example:9345\n";
  fires("warning cannot-join", "«token»: a\n", { role: "agent" });
  fires("warning cannot-join", "«server»: https://a.example:9345\n");
  quiet(`${tokenless}token-file: /a\n`);
  quiet(tokenless, { beside: { "etc/default/rke2-agent": "RKE2_TOKEN=a\n" } });
  quiet(tokenless, { name: "rke2/config.yaml", beside: { "rke2-agent.env": "RKE2_TOKEN=a\n" } });
});

describe("tokens", () => {
  fires("error invalid-token", token(`«K10${HASH.slice(1)}::server:a»`), { says: "63 characters" });
  fires("error invalid-token", token(`«K10${HASH}::server»`), { says: "invalid token format" });
  fires("error invalid-token", token("«K10password»"), { says: "invalid token format" });
  fires("error invalid-token", token(`«K10${HASH.toUpperCase()}::server:a»`), { says: "lower-case" });
  fires("error invalid-token", token("«abcdef.0123456789abcdef»"), { role: "server" });
  fires("warning invalid-token", token(`«K10${HASH}::node:a»`), { role: "server" });
  fires("warning token-file-wins", "«token»: a\ntoken-file: /a\n");
  for (const text of [`K10${HASH}::abcdef.0123456789abcdef`, `K10${HASH}::node:a:b`, "K10::server:a", "K10abc...def"])
    quiet(token(text), { role: "agent" });
});

describe("the hash of the server CA", () => {
  const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");
  const [key, extensions] = [makeEcKey(), ["basicConstraints=critical,CA:TRUE"]];
  const root = makeCertificate({ key, subject: "/CN=root", extensions });
  const ca = makeCertificate({ subject: "/CN=rke2-server-ca", extensions, issuer: { certificate: root, key } });
  const full = (hash: string) => `K10${hash}::server:a`;
  const withCa = (file: string) => ({ beside: { "var/lib/rancher/rke2/server/tls/server-ca.crt": file } });

  test("of one certificate is that of the file, not its fingerprint", () => {
    expectIn(token(full(sha256(root))), "", withCa(root));
    expectIn(token(`«${full(sha256(derOf(root)))}»`), "warning token-ca-hash", {
      ...withCa(root),
      says: "fingerprint",
    });
    expectIn(token(`«${full(HASH)}»`), "warning token-ca-hash", { ...withCa(root), says: sha256(root) });
  });

  test("of a chain is that of the root", () => {
    expectIn(token(full(sha256(derOf(root)))), "", withCa(ca + root));
    expectIn(token(`«${full(sha256(ca + root))}»`), "warning token-ca-hash", withCa(ca + root));
  });

  test("may be of the file with CRLF, or of the file before Git gave it CRLF", () => {
    const converted = root.replaceAll("\n", "\r\n");
    for (const original of [converted, root]) expectIn(token(full(sha256(original))), "", withCa(converted));
  });

  test("is ignored by the first server, and is not etcd's", () => {
    expectIn(`token: ${full(HASH)}\n`, "", withCa(root));
    expectIn(token(full(HASH)), "", { beside: { "var/lib/rancher/rke2/server/tls/etcd/server-ca.crt": root } });
  });
});
