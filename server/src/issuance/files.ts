import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { touches } from "../base/span";
import { inventoryOf } from "../domains/certificates/inventory";
import type { SourceFile } from "../embedding/fragment";
import type { EmbeddedPem } from "../embedding/pem";
import { analyse } from "../engine/analyse";
import { decodeCertificate, type Certificate } from "../pki/certificate";
import { describeKey, type KeyInfo } from "../pki/key";
import { PrivateKey } from "../pki/private-key";
import { decodeRequest, type Signed } from "../pki/request";
import { declaredLength, isWhole } from "../syntax/der";
import { scanPem } from "../syntax/pem";
import { writePem } from "../syntax/pem/write";
import type { Format } from "../workspace/domain";
import { folderOf, isAbsolute } from "../workspace/paths";
import { Snapshot } from "../workspace/snapshot";
import type { Workspace } from "../workspace/workspace";

export type Block = Pick<EmbeddedPem, "label" | "headers" | "der" | "at">;

export interface StoredCertificate {
  readonly certificate: Certificate;
  /** Written afresh, so that no damage to its packaging is handed on. */
  readonly pem: string;
}

/** The key is encrypted, and the job has no passphrase or a wrong one. */
export class LockedKey extends Refusal {
  constructor(
    readonly path: string,
    hadPassphrase: boolean,
  ) {
    super(
      hadPassphrase
        ? t("The passphrase does not open {0}.", printable(path))
        : t("{0} is encrypted, and needs its passphrase.", printable(path)),
    );
  }
}

export function storedCertificate(der: Uint8Array | undefined): StoredCertificate[] {
  const certificate = der && decodeCertificate(der);
  return certificate ? [{ certificate, pem: writePem("CERTIFICATE", der.subarray(0, declaredLength(der))) }] : [];
}

const isPrivateKey = (block: Block): boolean =>
  block.label?.endsWith("PRIVATE KEY") ?? describeKey({ ...block, label: "" })?.isPrivate === true;

/** The label is not trusted, since Go takes every form under any. */
export function keyOf({ label = "", headers, der }: Block, passphrase?: string): PrivateKey | undefined {
  for (const form of der
    ? new Set([label, "PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY", "ENCRYPTED PRIVATE KEY"])
    : []) {
    const key = der && PrivateKey.fromPem(writePem(form, der, headers), passphrase);
    if (key) return key;
  }
  return undefined;
}

/** The files that a job names. The user chose them, so they may lie anywhere. Each failure is a refusal that names the file. */
export class Files {
  constructor(
    readonly workspace: Workspace,
    private readonly passphrase?: string,
  ) {}

  now(): Date {
    return this.workspace.host.now();
  }

  exists(path: string): boolean {
    return this.workspace.host.stat(path) !== undefined;
  }

  read(path: string): SourceFile {
    const result = this.workspace.readOnce(path);
    if (result.file) return result.file;
    throw new Refusal(t("{0} cannot be read: {1}.", printable(path), result.problem ?? t("there is no such file")));
  }

  /** Reads a file as one of our formats, whatever it looks like. `error` is the first that a check of it finds. */
  analysed<Model>(path: string, format: Format<Model>): { model: Model; error: string | undefined } {
    const file = this.read(path);
    const snapshot = new Snapshot(this.workspace, isAbsolute(path) ? folderOf(path) : undefined);
    const { subjects, findings } = analyse(file, snapshot, { kind: format.kind });
    const [subject] = subjects;
    if (!subject)
      throw new Refusal(t("{0} cannot be read: {1}.", printable(path), findings[0]?.message.replace(/\.$/, "") ?? ""));
    // What is wrong with certificates is what a job is there to mend.
    const error = findings.find(({ severity, rule }) => severity === "error" && !/^cert\/|certificate/.test(rule));
    return { model: subject.model as Model, error: error?.message };
  }

  holdsKey(path: string): boolean {
    return /BEGIN [A-Z ]*PRIVATE KEY/.test(this.read(path).text) || this.blocks(path).some(isPrivateKey);
  }

  /** Empty if there is no such file. With an offset, from the block there on. */
  certificatesAt(path: string, offset?: number): StoredCertificate[] {
    const blocks = this.exists(path) || this.workspace.hasBuffer(path) ? this.blocks(path) : [];
    const first = offset === undefined ? 0 : blocks.findIndex(({ at }) => touches(at, offset));
    return blocks.slice(Math.max(first, 0)).flatMap(({ der }) => storedCertificate(der));
  }

  certificates(path: string, offset?: number): [StoredCertificate, ...StoredCertificate[]] {
    this.read(path);
    const [first, ...rest] = this.certificatesAt(path, offset);
    if (!first) throw new Refusal(t("{0} holds no certificate in PEM or DER that can be read.", printable(path)));
    return [first, ...rest];
  }

  /** Empty if there is no such file. */
  requestsAt(path: string): Signed[] {
    return (this.exists(path) ? this.blocks(path) : []).flatMap(({ der }) => (der && decodeRequest(der)) ?? []);
  }

  requestAt(path: string): Signed | undefined {
    return this.requestsAt(path)[0];
  }

  keyInfo(path: string): KeyInfo | undefined {
    const block = this.blocks(path).find(isPrivateKey);
    return block && describeKey({ ...block, label: block.label ?? "" });
  }

  isEncrypted(path: string): boolean {
    return this.keyInfo(path)?.encrypted === true;
  }

  key(path: string): PrivateKey {
    const block = this.blocks(path).find(isPrivateKey);
    if (!block) throw new Refusal(t("{0} holds no private key.", printable(path)));
    const key = keyOf(block, this.passphrase);
    if (!key && this.isEncrypted(path)) throw new LockedKey(path, this.passphrase !== undefined);
    if (!key) throw new Refusal(t("The key in {0} is damaged, or in a form that TLS does not use.", printable(path)));
    if (!key.isUsable)
      throw new Refusal(
        t(
          "The key in {0} is of a kind that Go cannot use: {1}.",
          printable(path),
          key.type.curve ?? key.type.algorithm,
        ),
      );
    return key;
  }

  private blocks(path: string): readonly Block[] {
    const file = this.read(path);
    const inValues = inventoryOf(file).blocks.map(({ pem }) => pem);
    const blocks = inValues.length > 0 ? inValues : scanPem(file.text);
    if (blocks.length > 0 || !this.exists(path)) return blocks;
    const der = this.workspace.host.readFile(path);
    return isWhole(der) ? [{ label: undefined, headers: new Map(), der, at: { start: 0, end: 0 } }] : [];
  }
}
