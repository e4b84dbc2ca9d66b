import { authority, keyPem, server, type Order } from "../../support/issue";

export interface Layout {
  /** Every CA is named kube-ca. */
  oneName: boolean;
  /** Where the files of one CA and its leaves go. */
  pathOf(cluster: number, name: string): string;
  keyId?: false;
}

const PER_CLUSTER = 5;

/** `count` certificates with the leaves' keys, a CA for every four leaves. The only fault is the first leaf, which has expired. */
export function generatedCertificates(count: number, { oneName, pathOf, keyId }: Layout) {
  const files: Record<string, string> = {};
  const common: Order = { today: new Date(), keyId };
  for (let cluster = 0; cluster < count / PER_CLUSTER; cluster++) {
    const ca = authority({ ...common, name: oneName ? "kube-ca" : `CA ${cluster}` });
    files[pathOf(cluster, "ca.pem")] = ca.pem;
    for (let index = 1; index < PER_CLUSTER; index++) {
      const leaf = server(ca, { ...common, until: cluster === 0 && index === 1 ? -1 : 365 });
      files[pathOf(cluster, `node-${index}.pem`)] = leaf.pem;
      files[pathOf(cluster, `node-${index}-key.pem`)] = keyPem(leaf.key);
    }
  }
  return files;
}
