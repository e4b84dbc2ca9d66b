import { test } from "vitest";
import { authority, ipName, issue, keyPem, type Order } from "../../support/issue";
import { expectFindings } from "../../support/marked";

const [ca, namesake] = [authority(), authority()];

/** `marks` is the text that the finding covers, at its last place. */
function check(order: Order, marks: string, findings: string[], says?: string, files = {}) {
  const usages: Order["usages"] = ["serverAuth", "clientAuth"];
  const leaf = issue({ issuer: ca, usages, sans: [ipName("192.0.2.1"), ipName("192.0.2.3")], ...order });
  const beside = {
    "a/etc/ssl/ca.pem": ca.pem,
    "a/etc/ssl/m.pem": leaf.pem,
    "a/etc/ssl/k.pem": keyPem(leaf.key),
    ...files,
  };
  const text = `docker run --network=host --hostname=a -v /etc/ssl:/tls a/etcd:v3.5.0 --name=c \\
  --initial-cluster=etcd-a=https://192.0.2.1:2380,c=https://192.0.2.3:2380 \\
  --listen-client-urls=https://0.0.0.0:2379 --advertise-client-urls=https://0.0.0.0:2379 \\
  --cert-file=/tls/m.pem --key-file=/tls/k.pem \\
  --listen-peer-urls=https://0.0.0.0:2380 --initial-advertise-peer-urls=https://192.0.2.3:2380 \\
  --peer-cert-file=/tls/./m.pem --peer-key-file=/tls/./k.pem --peer-trusted-ca-file=/tls/ca.pem`;
  const at = text.lastIndexOf(marks);
  const marked = marks ? `${text.slice(0, at)}«${marks}»${text.slice(at + marks.length)}` : text;
  expectFindings(marked, findings, { name: "start.sh", beside, says });
}

test("a sound certificate passes, and so does one without usages", () => {
  check({}, "", []);
  check({ usages: undefined }, "", []);
});

test("a CA of the same name is told by its signature", () =>
  check({ issuer: namesake }, "/tls/./m.pem", ["error cert/wrong-issuer"], "cannot fetch cluster info"));

test("the advertised address must be among the SANs", () =>
  check({ sans: [ipName("192.0.2.1")] }, "https://192.0.2.3:2380", ["error cert/name-not-covered"], "192.0.2.3"));

test("and the host's own address should be", () =>
  check({ sans: [ipName("192.0.2.3")] }, "https://192.0.2.1:2380", ["warning cert/name-not-covered"], "leave from"));

test("a peer needs both usages", () =>
  check({ usages: ["serverAuth"] }, "/tls/./m.pem", ["error cert/missing-usage"], "clientAuth"));

test("a file that serves clients and peers has one finding", () =>
  check({ until: -1 }, "/tls/./m.pem", ["error cert/expired"]));

test("the key must be the certificate's", () =>
  check({}, "/tls/./m.pem", ["error cert/key-mismatch"], undefined, { "a/etc/ssl/k.pem": keyPem(ca.key) }));

test("the trusted file holds no key", () =>
  check({}, "/tls/ca.pem", ["error cert/key-in-trust-file"], undefined, {
    "a/etc/ssl/ca.pem": ca.pem + keyPem(ca.key),
  }));

test("a file that two nodes have says nothing", () =>
  check({ issuer: namesake }, "", [], undefined, { "b/etc/ssl/m.pem": ca.pem }));

test("the address that clients dial must be among the SANs", () => {
  const beside = { "m.pem": issue({ issuer: ca, sans: [ipName("192.0.2.1")] }).pem };
  const urls = "--listen-client-urls https://0.0.0.0:2379 --advertise-client-urls «https://192.0.2.9:2379»";
  expectFindings(`etcd ${urls} --cert-file m.pem --key-file k.pem`, ["error cert/name-not-covered"], {
    name: "start.sh",
    beside,
  });
});

test("the clients' CA need not be the server's", () => {
  const beside = {
    "ca.pem": authority({ name: "Clients" }).pem,
    "m.pem": issue({ issuer: ca, sans: [ipName("192.0.2.1")] }).pem,
  };
  const urls = "--listen-client-urls https://0.0.0.0:2379 --advertise-client-urls https://192.0.2.1:2379";
  expectFindings(`etcd ${urls} --cert-file m.pem --key-file k.pem --trusted-ca-file ca.pem`, [], {
    name: "start.sh",
    beside,
  });
});
