import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { authority, pemsOf } from "../../support/issue";
import { analyseText } from "../../support/marked";

const root = authority();
const middle = authority({ issuer: root });
const own = authority({ name: "rke2-server-ca", issuer: middle });

function rulesFor(hashed: string | Buffer, file: string) {
  const token = `K10${createHash("sha256").update(hashed).digest("hex")}::server:password`;
  const setup = {
    name: "etc/rancher/rke2/config.yaml",
    beside: { "var/lib/rancher/rke2/server/tls/server-ca.crt": file },
  };
  return analyseText(`server: https://192.0.2.1:9345\ntoken: ${token}\n`, setup).findings.map(({ rule }) => rule);
}

test("a token carries the hash of the root that signed, not of its namesake", () => {
  const namesake = authority();
  const file = pemsOf(own, middle, namesake, root);
  expect(rulesFor(root.der, file)).toEqual([]);
  expect(rulesFor(namesake.der, file)).toEqual(["rke2/token-ca-hash"]);
});

test.each([
  ["no chain verifies", pemsOf(own, middle, authority())],
  ["the first is itself a root", pemsOf(root, authority({ name: "Stranger" }))],
])("and that of the file where %s", (_, file) => {
  expect(rulesFor(file, file)).toEqual([]);
  expect(rulesFor(root.der, file)).toEqual(["rke2/token-ca-hash"]);
});
