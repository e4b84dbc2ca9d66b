import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clusterOf, stateWith, workshop } from "../support/issuance";
import { makeCertificate, makeEcKey, makeRequest, makeRsaKey } from "../support/openssl";
import { writeFiles, type Files } from "../support/workspace";

const CA = ["basicConstraints=critical,CA:TRUE"];
const [key, rsaKey] = [makeEcKey(), makeRsaKey()];
const root = makeCertificate({ key, subject: "/CN=root", extensions: CA, days: 5000 });
const SIGNER = "--ca ca.pem --ca-key ca-key.pem";
const NAMES = ["apiserver", "apiserver-proxy-client", "controller-manager", "scheduler", "proxy", "node", "admin"];

/** With its keys in place, which spares each test the making of ten. */
function clusterShop(folder: string, files: Files = {}) {
  const names = [...NAMES, ...[11, 12, 13].map((host) => `etcd-192-0-2-${host}`)];
  const keys = Object.fromEntries(names.map((name) => [`${folder}/kube-${name}-key.pem`, rsaKey]));
  const shop = workshop({ "ca.pem": root, "ca-key.pem": key, ...keys, ...files });
  const generate = (hosts: number[], ...more: string[]) => {
    writeFiles(shop.folder, { "prod.yml": clusterOf(...hosts.map((host) => `192.0.2.${host}`)) });
    return shop.run(`csr --cluster prod.yml --out ${folder}`, ...more);
  };
  return { ...shop, generate };
}

test("signing a cluster's folder again touches only what has changed", async () => {
  const shop = clusterShop("prod_certs", { "prod_certs/backup/old-csr.pem": "damaged" });
  await shop.generate([11]);
  expect(await shop.succeed(`sign prod_certs ${SIGNER}`)).toContain("rke up --custom-certs --config prod.yml");
  await shop.generate([11], "--etcd-san", "192.0.2.100");
  expect((await shop.run(`sign prod_certs ${SIGNER}`)).err).toMatch(
    /these exist: prod_certs\/kube-etcd-192-0-2-11.pem\. --force/,
  );
});

test("a request that must change gets no new key because its own is away", async () => {
  const shop = clusterShop("certs");
  await shop.generate([11]);
  rmSync(join(shop.folder, "certs/kube-etcd-192-0-2-11-key.pem"));
  expect((await shop.generate([11], "--etcd-san", "192.0.2.100")).err).toMatch(
    /its key kube-etcd-192-0-2-11-key.pem is missing/,
  );
});

test("a node that comes back does not bring a dropped name with it", async () => {
  const shop = clusterShop("certs");
  await shop.generate([11, 12, 13], "--etcd-san", "192.0.2.100");
  expect((await shop.generate([11, 12], "--drop-san", "192.0.2.100")).out).toContain(
    "kube-apiserver-csr.pem loses names that it has now: IP 192.0.2.13",
  );
  await shop.generate([11, 12, 13]);
  expect(shop.request("certs/kube-etcd-192-0-2-13-csr.pem").names).not.toContain("192.0.2.100");
});

test("a state file that is passed over is named, and can be given beside a CA", async () => {
  const tokenKey = makeRsaKey();
  const state = stateWith({
    "kube-ca": [root, key],
    "kube-service-account-token": [makeCertificate({ key: tokenKey }), tokenKey],
  });
  const shop = clusterShop("pki/certs", { "cluster.rkestate": state });
  await shop.generate([11]);
  expect(await shop.succeed(`sign pki/certs ${SIGNER} --dry-run`)).toMatch(
    /warning: The service account key is new.*If cluster.rkestate is/,
  );
  expect(await shop.succeed(`sign pki/certs ${SIGNER} --state cluster.rkestate`)).toContain("--cert-dir pki/certs");
  expect(shop.openssl("pkey -in pki/certs/kube-service-account-token-key.pem")).toBe(tokenKey);
});

test("only rke's own requests go without their intermediate", async () => {
  const ownKey = makeEcKey();
  const middle = makeCertificate({
    key: ownKey,
    subject: "/CN=middle",
    extensions: CA,
    issuer: { certificate: root, key },
  });
  const shop = workshop({
    "ca.pem": middle,
    "ca-key.pem": ownKey,
    "o/kube-vip-csr.pem": makeRequest(),
    "o/kube-proxy-csr.pem": makeRequest(),
  });
  await shop.succeed(`sign o ${SIGNER}`);
  expect(["vip", "proxy"].map((name) => shop.read(`o/kube-${name}.pem`).includes(middle))).toEqual([true, false]);
});

test("a CA's certificate is never replaced by a leaf", async () => {
  const shop = workshop({ "ca.pem": root, "ca-key.pem": key, "copy/ca.pem": root });
  await shop.succeed("csr --renew copy/ca.pem --key ca-key.pem --out copy");
  expect((await shop.run(`sign copy ${SIGNER} --force`)).err).toMatch(/is the request of a CA/);
  writeFiles(shop.folder, { "copy/ca-csr.pem": makeRequest() });
  expect((await shop.run(`sign copy ${SIGNER} --force`)).err).toMatch(/would replace copy\/ca.pem/);
});

test("names that a second run loses are named", async () => {
  const shop = workshop({ "ssl/cacerts.pem": root, "ssl/cacerts-key.pem": key, "ssl/tls.key": makeEcKey() });
  await shop.succeed("rancher-certs --san a.test 192.0.2.10 --out ssl");
  expect(await shop.succeed("rancher-certs --san a.test --out ssl --dry-run")).toContain(
    "tls.crt loses names that it has now: IP 192.0.2.10",
  );
  expect((await shop.run("ca-checksum ssl/tls.crt")).err).toMatch(/holds a server's certificate and no CA/);
});

test("--set takes a field's short name and refuses a stranger, and a request without SANs is warned of", async () => {
  const shop = workshop({
    "a.cnf":
      "[req]\ndistinguished_name = dn\nx509_extensions = e\n[dn]\n0.organizationName = Company\ncommonName = Host\n[e]\nsubjectAltName = DNS:a.test\n",
  });
  const line = "csr --config a.cnf --out . --key-type p256 --set CN=a.test --set O=Mine";
  expect((await shop.run(line, "--set", "Typo=1")).err).toMatch(
    /does not ask for Typo. It asks for: 0.organizationName, commonName/,
  );
  expect(await shop.succeed(line)).toMatch(/request for O=Mine, CN=a.test[^]*warning: The request has no SAN/);
});
