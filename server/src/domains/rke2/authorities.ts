import type { Distribution } from "./options";

/** The five CAs of an RKE2 or K3s cluster, and their files below `server/tls`. */

export interface Authority {
  /** The path of its files, without an ending. */
  readonly stem: string;
  /** The product appends `@` and the Unix time to this in the CAs that it makes itself. */
  readonly commonName: string;
  /** The stems of the leaves that it signs in that folder. The product issues those itself, at start-up. */
  readonly leaves: readonly string[];
}

/** Signs service account tokens. It is RSA and has no certificate. */
export const SERVICE_KEY = "service.key";

/** It holds the CA, then any intermediates, then the root. */
export const chainFileOf = (stem: string): string => `${stem}.crt`;
export const keyFileOf = (stem: string): string => `${stem}.key`;

export const tlsFolderOf = (product: Distribution): string => `/var/lib/rancher/${product}/server/tls`;

export const authoritiesOf = (product: Distribution): Authority[] => [
  {
    stem: "server-ca",
    commonName: `${product}-server-ca`,
    leaves: [
      "serving-kube-apiserver",
      "kube-scheduler/kube-scheduler",
      "kube-controller-manager/kube-controller-manager",
    ],
  },
  {
    stem: "client-ca",
    commonName: `${product}-client-ca`,
    leaves: ["admin", "supervisor", "kube-apiserver", "controller", "scheduler", `${product}-cloud-controller`].map(
      (name) => `client-${name}`,
    ),
  },
  { stem: "request-header-ca", commonName: `${product}-request-header-ca`, leaves: ["client-auth-proxy"] },
  { stem: "etcd/server-ca", commonName: "etcd-server-ca", leaves: ["etcd/server-client", "etcd/client"] },
  { stem: "etcd/peer-ca", commonName: "etcd-peer-ca", leaves: ["etcd/peer-server-client"] },
];
