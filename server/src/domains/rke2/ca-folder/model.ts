import { baseNameOf } from "../../../common/file-names";
import type { SourceFile } from "../../../embedding/fragment";
import { folderOf, isAbsolute, joinPath } from "../../../workspace/paths";
import type { Snapshot } from "../../../workspace/snapshot";
import { inventoryOf, pemFileAt, type PemInput } from "../../certificates/inventory";
import { inPlace, type CertificateUse } from "../../certificates/use";
import { authoritiesOf, chainFileOf, keyFileOf, type Authority } from "../authorities";
import { productInPath } from "../layout";
import { toolName } from "../options";

/** A `server/tls` folder, as seen from one of its files. */
export class TlsFolder {
  readonly tool: string;

  constructor(
    readonly path: string,
    private readonly snapshot: Snapshot,
  ) {
    this.tool = toolName(productInPath(path.slice(folderOf(snapshot.root ?? "/").length)));
  }

  /** `name` is relative to the folder. */
  has(name: string): boolean {
    const path = joinPath(this.path, name);
    return this.snapshot.list(folderOf(path)).includes(baseNameOf(path));
  }

  pem(name: string): PemInput | undefined {
    const path = this.snapshot.follow(this.path, name);
    return path === undefined ? undefined : pemFileAt(path, this.snapshot);
  }

  /** Other programs have a server-ca and a client-ca too, and an agent keeps copies of those two. */
  get isOurs(): boolean {
    const holds = (stem: string): boolean => this.has(chainFileOf(stem)) || this.has(keyFileOf(stem));
    return (
      /\/(?:rke2|k3s)\/(?:server\/)?tls$/.test(this.path) ||
      holds("request-header-ca") ||
      (holds("etcd/peer-ca") && holds("etcd/server-ca") && (holds("server-ca") || holds("client-ca")))
    );
  }
}

/** A CA's certificate or key, or a leaf that the product has that CA sign. */
export interface TlsFile {
  readonly folder: TlsFolder;
  /** Relative to the folder. */
  readonly name: string;
  readonly authority: Authority;
  readonly input: PemInput;
}

/** The files are the same for both products, but for one leaf. */
export const AUTHORITIES: readonly Authority[] = authoritiesOf("rke2").map((authority, index) => ({
  ...authority,
  leaves: [...new Set([...authority.leaves, ...(authoritiesOf("k3s")[index]?.leaves ?? [])])],
}));

export const ownFilesOf = ({ stem }: Authority): string[] => [chainFileOf(stem), keyFileOf(stem)];

// The longest first, so that etcd/server-ca.crt is not taken for the server-ca.crt of a folder named etcd.
const FILES = AUTHORITIES.flatMap((authority) =>
  [...ownFilesOf(authority), ...authority.leaves.map(chainFileOf)].map((name) => ({ name, authority })),
).sort((a, b) => b.name.length - a.name.length);

export function tlsFileOf(file: SourceFile, snapshot: Snapshot): TlsFile | undefined {
  const { path } = file;
  const known = FILES.find(({ name }) => path.endsWith(`/${name}`));
  if (!known || !isAbsolute(path)) return undefined;
  const top = snapshot.follow(path.slice(0, -known.name.length), ".")?.replace(/(?<=.)\/$/, "");
  const input = inventoryOf(file).inputs.find(({ isWholeFile }) => isWholeFile);
  const folder = top === undefined ? undefined : new TlsFolder(top, snapshot);
  return input && folder?.isOurs ? { ...known, folder, input } : undefined;
}

/** A CA without its key is a copy for inspection, or is made anew. */
export function* certificateUsesOf({ folder, name, authority, input }: TlsFile): Iterable<CertificateUse> {
  if (!ownFilesOf(authority).includes(name)) return;
  const [certificate, key] = ownFilesOf(authority).map((own) => (own === name ? input : folder.pem(own)));
  if (certificate && key) yield { certificate: inPlace(certificate), key: inPlace(key), role: "ca" };
}
