import { encodeText } from "../../base/encoding";
import { decodeCertificate } from "../../pki/certificate";
import { sha256Hex } from "../../pki/digest";
import { formatName } from "../../pki/name";
import { scanPem } from "../../syntax/pem";
import type { Indexer } from "../../workspace/folder-index";
import { folderOf, isWithin } from "../../workspace/paths";
import { clusterOf } from "./cluster";
import { clusterFolderOf, nodeRootOf } from "./layout";
import type { Node } from "./node-config";

export interface CaHash {
  /** What a full token carries for this CA file. */
  readonly hash: string;
  /** Of its first certificate, which people take for the hash. */
  readonly fingerprint: string;
}

/** With one certificate, the hash is of the file's bytes. With several, it is of the root that the first one leads to. */
const SERVER_CAS: Indexer<CaHash> = {
  wants: (path) => /(?<!\/etcd)\/server-ca\.crt$/.test(path),
  summarise({ text, encoding }) {
    const blocks = scanPem(text).filter(({ label, faults }) => label === "CERTIFICATE" && faults.length === 0);
    const certificates = blocks.flatMap(({ der }) => (der && decodeCertificate(der)) ?? []);
    const [first] = certificates;
    if (!first) return undefined;
    const chain = new Set([first]);
    for (const link of chain) {
      const issuer = certificates.find(({ subject }) => formatName(subject) === formatName(link.issuer));
      if (issuer) chain.add(issuer);
    }
    const root = [...chain].find(({ subject, issuer }) => formatName(subject) === formatName(issuer));
    return {
      hash: certificates.length > 1 && root ? root.sha256 : sha256Hex(encodeText(text, encoding)),
      fingerprint: first.sha256,
    };
  },
};

/** The server CA files that lie with a node or its fellows, by path. */
export function serverCasOf(node: Node): [string, CaHash][] {
  if (node.mainFile === undefined) return [];
  const folder = clusterFolderOf(node.mainFile);
  const roots = clusterOf(node).flatMap(({ mainFile }) => (mainFile === undefined ? [] : [nodeRootOf(mainFile)]));
  const isShared = (path: string): boolean =>
    folderOf(path).replace(/(?:(?:\/var\/lib\/rancher\/\w+)?\/server)?\/(?:tls|certs)$/, "") === folder;
  return [...node.context.snapshot.search(SERVER_CAS, folder)].filter(
    ([path]) => isShared(path) || roots.some((root) => isWithin(root, path)),
  );
}
