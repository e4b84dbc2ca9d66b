import { analyseText, type Setup } from "./marked";
import { der, dnsName, ipName, issue, keyPem, oid, rsaKey, sequence, type Issued, type Order } from "./issue";

/** A healthy RKE1 cluster with its certificates, written out without the product's own list. */

export const CLUSTER = `nodes:
  - address: 203.0.113.11
    internal_address: 10.0.0.11
    hostname_override: cp-1
    user: ops
    role: [controlplane, etcd, worker]
authentication:
  sans: [10.0.0.100, API.example.com]
`;

export const INSIDE = [
  ...["localhost", "kubernetes", "kubernetes.default", "kubernetes.default.svc"],
  ...["kubernetes.default.svc.cluster.local", "127.0.0.1", "10.43.0.1"],
];
export const OWN = ["cp-1", "203.0.113.11", "10.0.0.11"];
export const ETCD = "kube-etcd-10-0-0-11";

export const sansOf = (...names: string[]) => names.map((name) => (/^[\d.]+$/.test(name) ? ipName : dnsName)(name));

export function subjectOf(commonName: string, organization?: string): Buffer {
  const part = (id: string, value: string) => der(0x31, sequence(oid(id), der(0x0c, value)));
  return sequence(...(organization ? [part("2.5.4.10", organization)] : []), part("2.5.4.3", commonName));
}

// RSA keys are slow to make, and nothing minds if leaves share one.
const LEAF_KEY = rsaKey();
export const OTHER_KEY = rsaKey();

export const caNamed = (name: string, order: Order = {}) =>
  issue({ name, ca: true, keyUsage: "keyCertSign", until: 3650, serial: 0, ...order });

export const KUBE_CA = caNamed("kube-ca", { key: rsaKey() });
const HEADER_CA = caNamed("kube-apiserver-requestheader-ca");

const BOTH: Order["usages"] = ["clientAuth", "serverAuth"];
const ORDERS: Record<string, Order> = {
  "kube-apiserver": { usages: BOTH, sans: sansOf(...OWN, "10.0.0.100", "api.example.com", ...INSIDE) },
  "kube-apiserver-proxy-client": { usages: BOTH, issuer: HEADER_CA },
  "kube-controller-manager": { name: "system:kube-controller-manager" },
  "kube-scheduler": { name: "system:kube-scheduler" },
  "kube-proxy": { name: "system:kube-proxy" },
  "kube-node": { name: subjectOf("system:node", "system:nodes") },
  "kube-admin": { name: subjectOf("kube-admin", "system:masters") },
  [ETCD]: { name: "kube-etcd", usages: BOTH, sans: sansOf(...OWN, ...INSIDE) },
};

export const leafOf = (name: string, order: Order = {}) =>
  issue({ name, key: LEAF_KEY, issuer: KUBE_CA, usages: ["clientAuth"], ...ORDERS[name], ...order });

export type Bundle = Record<string, Issued>;

export function bundleOf(changes: Record<string, Order> = {}, kubeCa = KUBE_CA): Bundle {
  const leaves = Object.keys({ ...ORDERS, ...changes }).map((name) => [
    name,
    leafOf(name, { issuer: ORDERS[name]?.issuer ?? kubeCa, ...changes[name] }),
  ]);
  const bundle = { "kube-ca": kubeCa, "kube-apiserver-requestheader-ca": HEADER_CA, ...Object.fromEntries(leaves) };
  return { "kube-service-account-token": bundle["kube-apiserver"], ...bundle };
}

type Files = Record<string, string>;

/** The CAs have no key there. In `changes`, undefined removes a file. */
export function folderOf(bundle = bundleOf(), changes: Record<string, string | undefined> = {}): Files {
  const files = Object.entries(bundle).flatMap(([name, { pem, key }]) => [
    [`${name}.pem`, pem],
    ...(name.endsWith("-ca") ? [] : [[`${name}-key.pem`, keyPem(key)]]),
  ]);
  const all = Object.entries<string | undefined>({ ...Object.fromEntries(files), ...changes });
  return Object.fromEntries(
    all.flatMap(([name, text]) => (text === undefined ? [] : [[`cluster_certs/${name}`, text]])),
  );
}

const base64 = (text: string) => Buffer.from(text).toString("base64");

export function kubeconfigOf(host: string, bundle: Bundle, user = bundle["kube-admin"]): string {
  return `apiVersion: v1
kind: Config
clusters:
- cluster:
    api-version: v1
    certificate-authority-data: ${base64(bundle["kube-ca"].pem)}
    server: "https://${host}:6443"
  name: "local"
contexts:
- context:
    cluster: "local"
    user: "kube-admin-local"
  name: "local"
current-context: "local"
users:
- name: "kube-admin-local"
  user:
    client-certificate-data: ${base64(user.pem)}
    client-key-data: ${base64(keyPem(user.key))}`;
}

export const STATE_SECRET = "hunter2-of-the-state";

/** Laid out as rke writes it: sorted names, and a kubeconfig with each client. */
export function stateOf(bundle = bundleOf(), rkeConfig = {}, desired = bundle): string {
  const half = (certificates: Bundle) => ({
    rkeConfig: {
      privateRegistries: [{ url: "registry.example.com", user: "ops", password: STATE_SECRET }],
      services: {
        kubeApi: { serviceClusterIpRange: "10.43.0.0/16" },
        kubeController: { clusterCidr: "10.42.0.0/16", serviceClusterIpRange: "10.43.0.0/16" },
      },
      network: { plugin: "canal" },
      addons: `data:\n  text: |\n{% if x %}\n    {{ .Values.a }} \${HOME} <token> ${STATE_SECRET}\n{% endif %}\n`,
      ...rkeConfig,
    },
    certificatesBundle: Object.fromEntries(
      Object.entries(certificates)
        .sort()
        .map(([name, issued]) => [
          name,
          {
            certificatePEM: issued.pem,
            keyPEM: keyPem(issued.key),
            config: /admin|node|scheduler/.test(name) ? kubeconfigOf("127.0.0.1", certificates, issued) : "",
            name,
            commonName: `system:${name}`,
          },
        ]),
    ),
    encryptionConfig: `keys:\n- name: key-1\n  secret: ${STATE_SECRET}\n`,
  });
  return JSON.stringify({ desiredState: half(desired), currentState: half(bundle) }, undefined, 2);
}

/** Each finding in each file, with the text that it marks. Faults that two files show are listed twice. */
export function findingsOfFiles(files: Files, setup: Setup = {}): string[] {
  return Object.entries(files).flatMap(([name, text]) =>
    analyseText(text, { ...setup, name, beside: files }).findings.map(
      ({ severity, rule, at }) => `${name} ${severity} ${rule} ${text.slice(at.start, at.end)}`,
    ),
  );
}
