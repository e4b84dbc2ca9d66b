import { baseNameOf } from "../../common/file-names";
import type { SourceFile } from "../../embedding/fragment";
import type { Snapshot } from "../../workspace/snapshot";
import { isAuthority } from "../certificates/chains";
import { certificatesIn, pemFileAt, type CertificateBlock, type PemInput } from "../certificates/inventory";
import { certificateFileOf, keyFileOf, KUBE_CA, REQUEST_HEADER_CA, SERVICE_ACCOUNT } from "./certificate-list";
import type { Cluster } from "./cluster";
import { companionPath } from "./companions";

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

  has(fileName: string): boolean {
    return this.files.has(fileName);
  }

  /** Undefined also for a link that leaves the workspace. */
  file(fileName: string): SourceFile | undefined {
    const path = this.has(fileName) ? this.snapshot.follow(this.path, `./${fileName}`) : undefined;
    return path === undefined ? undefined : this.snapshot.file(path);
  }

  pair(stem: string): Pair {
    const [certificate, key] = [certificateFileOf(stem), keyFileOf(stem)].map((fileName) => {
      const file = this.file(fileName);
      return file && pemFileAt(file.path, this.snapshot);
    });
    return { certificate, key };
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
