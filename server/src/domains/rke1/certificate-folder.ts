import { baseNameOf } from "../../common/file-names";
import type { SourceFile } from "../../embedding/fragment";
import { checkSignature } from "../../pki/signature";
import { scanPem, type PemBlock } from "../../syntax/pem";
import type { Snapshot } from "../../workspace/snapshot";
import { isAuthority } from "../certificates/chains";
import {
  certificatesIn,
  inventoryOf,
  pemFileAt,
  type CertificateBlock,
  type PemInput,
} from "../certificates/inventory";
import { isSound } from "../certificates/usage";
import {
  certificateFileOf,
  keyFileOf,
  KUBE_CA,
  REQUEST_HEADER_CA,
  SERVICE_ACCOUNT,
  type AuthorityName,
  type ListedCertificate,
} from "./certificate-list";
import type { Cluster } from "./cluster";
import { companionPath, isOpaque } from "./companions";

/** A certificate and its key under one name, in the folder or in the state file. */
export interface Pair {
  readonly certificate?: PemInput;
  readonly key?: PemInput;
}

/** rke keeps no other certificate of a file. */
export const firstCertificateOf = (pair: Pair | undefined): CertificateBlock | undefined =>
  pair?.certificate && certificatesIn(pair.certificate)[0];

/** The folder as `rke up --custom-certs` reads it. */
export class CertificateFolder {
  readonly name: string;
  /** The stems of the files that rke takes for certificates. */
  readonly stems: readonly string[];
  private readonly files: ReadonlySet<string>;

  constructor(
    private readonly path: string,
    private readonly snapshot: Snapshot,
  ) {
    const files = snapshot.list(path);
    this.name = baseNameOf(path);
    this.files = new Set(files);
    this.stems = files.flatMap((file) => /^(.*)(?<!-key|-csr)\.pem$/.exec(file)?.[1] ?? []);
  }

  /** To rke, an empty file is none. */
  has(fileName: string): boolean {
    return this.files.has(fileName) && this.file(fileName)?.text !== "";
  }

  /** Undefined also for a link that leaves the workspace. */
  file(fileName: string): SourceFile | undefined {
    const path = this.files.has(fileName) ? this.snapshot.follow(this.path, `./${fileName}`) : undefined;
    return path === undefined ? undefined : this.snapshot.file(path);
  }

  pair(stem: string): Pair {
    const [certificate, key] = [certificateFileOf(stem), keyFileOf(stem)].map((fileName) => {
      const file = this.file(fileName);
      return file && pemFileAt(file.path, this.snapshot);
    });
    return { certificate, key };
  }

  /** rke lets kube-ca stand in for a requestheader CA that the folder lacks. */
  signerOf({ signer }: ListedCertificate): AuthorityName {
    return this.has(certificateFileOf(signer)) ? signer : KUBE_CA;
  }

  /** Whether a file surely holds no block of a kind. A damaged block, a template and a sealed file may be one. */
  lacksBlock(fileName: string, kind: "CERTIFICATE" | "PRIVATE KEY"): boolean {
    const file = this.file(fileName);
    if (!file || file.text === "" || inventoryOf(file).isDer || isOpaque(file.text)) return false;
    const isOther = ({ label, faults }: PemBlock): boolean => faults.length === 0 && !label?.endsWith(kind);
    return scanPem(file.text).every(isOther) && inventoryOf(file).blocks.every(isSound);
  }

  /** The CA that signed a leaf, where it stands too late in its file for rke to read it. */
  unreadSignerOf(listed: ListedCertificate): CertificateBlock | undefined {
    const leaf = firstCertificateOf(this.pair(listed.name));
    const chain = this.pair(this.signerOf(listed)).certificate;
    if (!leaf || !chain) return undefined;
    const index = certificatesIn(chain).findIndex(
      ({ certificate }) =>
        certificate.subjectId === leaf.certificate.issuerId &&
        checkSignature(leaf.certificate, certificate) !== "fails",
    );
    return index > 0 ? certificatesIn(chain)[index] : undefined;
  }

  /** Until then it holds requests, keys and perhaps the CAs, which is a normal stage. */
  get holdsSignedLeaf(): boolean {
    return this.stems.some((stem) => {
      const first = [KUBE_CA, REQUEST_HEADER_CA, SERVICE_ACCOUNT].includes(stem)
        ? undefined
        : firstCertificateOf(this.pair(stem));
      return first !== undefined && !isAuthority(first.certificate);
    });
  }
}

/** The folder beside a cluster file, at whatever stage. It is empty if there is none. */
export function certificateFolderOf(cluster: Cluster, snapshot: Snapshot): CertificateFolder | undefined {
  const path = companionPath(cluster, "folder", snapshot);
  return path === undefined ? undefined : new CertificateFolder(path, snapshot);
}

/** The folder, once it is meant for `rke up --custom-certs`. */
export function signedFolderOf(cluster: Cluster, snapshot: Snapshot): CertificateFolder | undefined {
  const folder = certificateFolderOf(cluster, snapshot);
  return folder?.holdsSignedLeaf ? folder : undefined;
}
