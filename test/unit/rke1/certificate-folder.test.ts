import { describe, expect, test } from "vitest";
import {
  bundleOf,
  caNamed,
  CLUSTER,
  ETCD,
  findingsOfFiles,
  folderOf,
  INSIDE,
  KUBE_CA,
  leafOf,
  OTHER_KEY,
  OWN,
  sansOf,
  subjectOf,
} from "../../support/cluster-certificates";
import { ecKey, keyPem, type Order } from "../../support/issue";
import { expectFindings } from "../../support/marked";
import { makeRequest } from "../../support/openssl";
import { service } from "../../support/rke1";

type Files = Record<string, string>;

/** `mark` is the text of the cluster file that the one finding covers. */
function fires(name: string, finding: string, mark: string, beside: Files, says: string | RegExp, text = CLUSTER) {
  test(name, () => expectFindings(text.replace(mark, `«${mark}»`), [finding], { beside, says }));
}

function quiet(name: string, files: Files, text = CLUSTER) {
  test(`quiet: ${name}`, () => expect(findingsOfFiles({ "cluster.yml": text, ...files })).toEqual([]));
}

const changed = (name: string, order: Order, files = {}) => folderOf(bundleOf({ [name]: order }), files);
const withFiles = (files: Record<string, string | undefined>) => folderOf(bundleOf(), files);
const without = (...names: string[]) => withFiles(Object.fromEntries(names.map((name) => [name, undefined])));
const REQUEST = makeRequest();
const KUBELETS = CLUSTER + service("kubelet", "generate_serving_certificate: true");

describe("which folders count", () => {
  const broken = without("kube-ca.pem");
  quiet("a whole folder", folderOf());
  quiet("requests, keys and the CA", {
    "cluster_certs/kube-ca.pem": KUBE_CA.pem,
    "cluster_certs/kube-node-csr.pem": REQUEST,
    "cluster_certs/kube-node-key.pem": keyPem(OTHER_KEY),
  });
  test("the folder is named after the file", () => {
    const moved = Object.fromEntries(
      Object.entries(broken).map(([name, text]) => [name.replace("cluster", "prod"), text]),
    );
    expect(findingsOfFiles({ "prod.yml": CLUSTER, "cluster.yml": CLUSTER, ...moved })).toEqual([
      "prod.yml error rke1/missing-certificate nodes",
    ]);
  });
  quiet("Rancher's form", broken, "rancher_kubernetes_engine_config:\n  network: { plugin: canal }\n");
  quiet("a node behind a template", folderOf(), CLUSTER.replace("10.0.0.11", '"{{ inner }}"'));
});

describe("missing files", () => {
  const rule = "error rke1/missing-certificate";
  fires("the CA", rule, "nodes", without("kube-ca.pem"), "Failed to find master CA certificate");
  fires(
    "components, as one finding",
    rule,
    "nodes",
    without("kube-proxy-key.pem", "kube-admin.pem"),
    /lacks kube-proxy-key\.pem, kube-admin\.pem\..*Failed to find \[kube-proxy\]/,
  );
  fires("an empty file", rule, "nodes", withFiles({ "kube-node.pem": "" }), "lacks kube-node.pem.");
  fires("an etcd node's", rule, "10.0.0.11", without(`${ETCD}-key.pem`), `Failed to find etcd [${ETCD}]`);
  fires(
    "a pair under the public address",
    rule,
    "10.0.0.11",
    withFiles({ [`${ETCD}.pem`]: undefined, "kube-etcd-203-0-113-11.pem": leafOf(ETCD).pem }),
    "Rename kube-etcd-203-0-113-11.pem",
  );
  for (const file of ["kube-service-account-token.pem", "kube-service-account-token-key.pem"])
    fires(file, rule, "nodes", without(file), `lacks ${file}.`);
  fires("a kubelet's", rule, "10.0.0.11", folderOf(), "kube-kubelet-10-0-0-11.pem", KUBELETS);
  quiet(
    "a kubelet's pair",
    changed("kube-kubelet-10-0-0-11", { usages: ["serverAuth"], sans: sansOf(...OWN) }),
    KUBELETS,
  );

  const noHeaderCa = { "kube-apiserver-requestheader-ca.pem": undefined };
  fires(
    "the requestheader CA is a note",
    "info rke1/no-requestheader-ca",
    "nodes",
    changed("kube-apiserver-proxy-client", { issuer: KUBE_CA }, noHeaderCa),
    "uses kube-ca",
  );
  test("kube-ca must then have signed the proxy client", () =>
    expect(findingsOfFiles({ "cluster.yml": CLUSTER, ...withFiles(noHeaderCa) })).toEqual([
      "cluster.yml info rke1/no-requestheader-ca nodes",
      "cluster.yml error cert/wrong-issuer nodes",
    ]));
});

describe("files that rke cannot read", () => {
  const rule = "error rke1/unreadable-pem-file";
  const encrypted = OTHER_KEY.export({
    format: "pem",
    type: "pkcs8",
    cipher: "aes-128-cbc",
    passphrase: "pass",
  }).toString();
  fires(
    "a stray key",
    rule,
    "nodes",
    withFiles({ "privkey.pem": keyPem(OTHER_KEY) }),
    "failed to read certificate [privkey.pem]",
  );
  fires(
    "a request saved as the certificate",
    rule,
    "10.0.0.11",
    withFiles({ [`${ETCD}.pem`]: REQUEST }),
    "Save the signed",
  );
  fires("text", rule, "nodes", withFiles({ "notes.pem": "ask the CA team\n" }), "notes.pem");
  fires(
    "a certificate as the key",
    rule,
    "nodes",
    withFiles({ "kube-node-key.pem": KUBE_CA.pem }),
    "failed to read key",
  );
  fires(
    "a damaged block",
    "error cert/damaged-block",
    "nodes",
    withFiles({ "kube-ca.pem": ` ${KUBE_CA.pem}` }),
    "kube-ca.pem",
  );
  fires(
    "the CA's encrypted key",
    "error cert/unreadable-key",
    "nodes",
    withFiles({ "kube-ca-key.pem": encrypted }),
    "encrypted",
  );
  fires("an EC leaf", "error cert/key-not-rsa", "nodes", changed("kube-admin", { key: ecKey() }), "kube-admin-key.pem");
  fires(
    "an EC pair that the cluster does not need",
    "error cert/key-not-rsa",
    "nodes",
    changed("ingress", { key: ecKey() }),
    "ingress-key.pem",
  );
  const ecCa = caNamed("kube-ca");
  fires(
    "the CA's EC key",
    "error cert/key-not-rsa",
    "nodes",
    folderOf(bundleOf({}, ecCa), { "kube-ca-key.pem": keyPem(ecCa.key) }),
    "not *rsa.PrivateKey",
  );
  quiet("an EC CA without its key", folderOf(bundleOf({}, ecCa)));
  quiet("a key that no certificate leads to", withFiles({ "old-key.pem": keyPem(ecKey()) }));
  quiet("a key in Ansible's vault", withFiles({ "kube-node-key.pem": "$ANSIBLE_VAULT;1.1;AES256\n3031\n" }));
  quiet("a key that a template fills in", withFiles({ "kube-node-key.pem": "{{ node_key }}\n" }));
});

describe("signers, keys and dates", () => {
  const rule = "error cert/wrong-issuer";
  fires(
    "a CA of the same name, which rke accepts",
    rule,
    "10.0.0.11",
    changed(ETCD, { issuer: caNamed("kube-ca") }),
    /^kube-etcd-10-0-0-11\.pem: .*unknown authority(?!.*rke stops)/,
  );
  fires(
    "a CA of another name",
    rule,
    "nodes",
    changed("kube-node", { issuer: caNamed("Corp") }),
    "Component [kube-node] is not signed by the custom CA certificate",
  );
  fires(
    "the proxy client by kube-ca",
    rule,
    "nodes",
    changed("kube-apiserver-proxy-client", { issuer: KUBE_CA }),
    "custom Request Header CA",
  );
  fires(
    "another key",
    "error cert/key-mismatch",
    "nodes",
    withFiles({ "kube-apiserver-key.pem": keyPem(OTHER_KEY) }),
    "kube-apiserver-key.pem",
  );
  fires("an expired leaf", "error cert/expired", "10.0.0.11", changed(ETCD, { until: -1 }), "2029-12-31");
  fires(
    "an expired CA, once",
    "error cert/expired",
    "nodes",
    folderOf(bundleOf({}, caNamed("kube-ca", { until: -1 }))),
    "kube-ca.pem",
  );
  quiet(
    "an expired service account certificate",
    changed("kube-service-account-token", { until: -1, issuer: caNamed("kube-ca") }),
  );

  const root = caNamed("Corp Root");
  const issuing = caNamed("Corp Issuing", { issuer: root, key: OTHER_KEY });
  const underIssuing = (files: Files) => folderOf(bundleOf({}, issuing), files);
  quiet("an intermediate as kube-ca", underIssuing({}));
  quiet("a chain that starts with it", underIssuing({ "kube-ca.pem": issuing.pem + root.pem }));
  const rootFirst = { "kube-ca.pem": root.pem + issuing.pem };
  fires(
    "a chain that starts with its root",
    "error rke1/ca-not-first",
    "nodes",
    underIssuing(rootFirst),
    '"Corp Issuing", number 2',
  );
  fires(
    "the same with the key",
    "error cert/chain-order",
    "nodes",
    underIssuing({ ...rootFirst, "kube-ca-key.pem": keyPem(OTHER_KEY) }),
    "Corp Issuing",
  );
  const below = caNamed("Below", { issuer: KUBE_CA });
  fires(
    "an intermediate after the leaf is cut",
    "error cert/missing-intermediate",
    "nodes",
    withFiles({ "kube-node.pem": leafOf("kube-node", { issuer: below }).pem + below.pem }),
    "Only the first certificate",
  );
});

describe("names", () => {
  const rule = "cert/name-not-covered";
  const api = (...names: string[]) => changed("kube-apiserver", { sans: sansOf(...names) });
  const etcd = (...names: string[]) => changed(ETCD, { sans: sansOf(...names) });
  const EXTRA = ["10.0.0.100", "api.example.com"];
  fires(
    "one of sans",
    `warning ${rule}`,
    "10.0.0.100",
    api(...OWN, EXTRA[1], ...INSIDE),
    "kube-apiserver.pem does not cover 10.0.0.100",
  );
  fires("a host name", `warning ${rule}`, "cp-1", etcd(...OWN.slice(1), ...INSIDE), `${ETCD}.pem does not cover cp-1`);
  fires(
    "a member's own address",
    `error ${rule}`,
    "10.0.0.11",
    etcd(...OWN.slice(0, 2), ...INSIDE),
    "reach this etcd member at 10.0.0.11",
  );
  fires(
    "the names inside the cluster, as one finding",
    `warning ${rule}`,
    "nodes",
    api(...OWN, ...EXTRA),
    /missing: localhost, kubernetes, .*10\.43\.0\.1\./,
  );
  test("a new domain, on its line", () =>
    expectFindings(CLUSTER + service("kubelet", "cluster_domain: «corp.test»"), [`warning ${rule}`], {
      beside: api(...OWN, ...EXTRA, ...INSIDE, "kubernetes.default.svc.corp.test"),
      says: "kubernetes.default.svc.corp.test",
    }));
  fires("no SAN at all", "error cert/no-san", "10.0.0.11", changed(ETCD, { sans: undefined }), "10.0.0.11");
  quiet("extra SANs, such as a virtual IP for etcd", etcd(...INSIDE, ...OWN, "10.0.0.200", "etcd.example.com"));
  quiet("a wildcard", api(...OWN, EXTRA[0], "*.example.com", ...INSIDE));
  test("a name that can never match is one fault", () =>
    expect(findingsOfFiles({ "cluster.yml": CLUSTER.replace("[10.", "[10.0.0.0/24, 10."), ...folderOf() })).toEqual([
      "cluster.yml warning rke1/invalid-san 10.0.0.0/24",
    ]));
});

describe("subjects and usages", () => {
  const rule = "warning rke1/certificate-subject";
  fires("a CN", rule, "nodes", changed("kube-scheduler", { name: "kube-scheduler" }), "/CN=system:kube-scheduler");
  fires("an O", rule, "nodes", changed("kube-admin", { name: "kube-admin" }), "O=system:masters");
  fires(
    "the proxy client's CN",
    rule,
    "nodes",
    changed("kube-apiserver-proxy-client", { name: "front-proxy-client" }),
    "allows only",
  );
  quiet("any name in system:masters", changed("kube-admin", { name: subjectOf("admin", "system:masters") }));
  fires(
    "etcd without clientAuth",
    "error cert/missing-usage",
    "10.0.0.11",
    changed(ETCD, { usages: ["serverAuth"] }),
    "clientAuth",
  );
  fires(
    "the API server without clientAuth",
    "warning cert/missing-usage",
    "nodes",
    changed("kube-apiserver", { usages: ["serverAuth"] }),
    "clientAuth",
  );
  quiet("no list of usages", changed(ETCD, { usages: undefined }));
  quiet("a proxy client that cannot serve", changed("kube-apiserver-proxy-client", { usages: ["clientAuth"] }));
});

test("the client certificate for an external etcd must be a client's", () => {
  const block = (key: string, pem: string) => [
    `${key}: |`,
    ...pem
      .trim()
      .split("\n")
      .map((line) => `  ${line}`),
  ];
  const cluster = (order: Order) => {
    const { pem, key } = leafOf("api", { sans: sansOf("api.example.com"), ...order });
    const pems = [...block("ca_cert", KUBE_CA.pem), ...block("cert", pem), ...block("key", keyPem(key))];
    const etcd = service("etcd", "path: /a", "external_urls: [https://etcd.example.com:2379]", ...pems);
    return { "cluster.yml": CLUSTER.replace("etcd, ", "") + etcd };
  };
  expect(findingsOfFiles(cluster({}))).toEqual([]);
  expect(findingsOfFiles(cluster({ usages: ["serverAuth"] }))).toEqual([
    "cluster.yml error cert/missing-usage -----BEGIN CERTIFICATE-----",
  ]);
  expect(findingsOfFiles(cluster({ until: -1 }))).toEqual([
    "cluster.yml error cert/expired -----BEGIN CERTIFICATE-----",
  ]);
});
