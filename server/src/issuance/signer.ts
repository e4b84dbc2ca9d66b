import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { formatName } from "../pki/name";
import { signingFault } from "../pki/path";
import type { PrivateKey } from "../pki/private-key";
import { checkSignature, isSelfSigned } from "../pki/signature";
import type { Files, StoredCertificate } from "./files";

export interface Signer extends StoredCertificate {
  readonly key: PrivateKey;
  /** Itself, then the CAs above it that its file holds. */
  readonly chain: readonly StoredCertificate[];
  /** The file that it was read from. */
  readonly source: string;
}

export const nameOfSigner = ({ certificate }: StoredCertificate): string => printable(formatName(certificate.subject));

function chainFrom(start: StoredCertificate, others: readonly StoredCertificate[]): StoredCertificate[] {
  const { certificate } = start;
  const rest = isSelfSigned(certificate) ? [] : others.filter((other) => other !== start);
  const issuer = rest.find(
    (other) =>
      other.certificate.subjectId === certificate.issuerId &&
      checkSignature(certificate, other.certificate) !== "fails",
  );
  return [start, ...(issuer ? chainFrom(issuer, rest) : [])];
}

/** Refuses a pair whose certificates Go would not accept. */
export function signerOf(
  certificates: readonly StoredCertificate[],
  key: PrivateKey,
  source: string,
  keySource: string,
  now: Date,
): Signer {
  const own = certificates.findLast(({ certificate }) => certificate.publicKeyId === key.publicKeyId);
  if (!own)
    throw new Refusal(t("The key in {0} does not match the CA in {1}.", printable(keySource), printable(source)));
  const { certificate } = own;
  if (signingFault(certificate, true))
    throw new Refusal(
      t("{0} in {1} is not a CA, so Go would refuse whatever it signs.", nameOfSigner(own), printable(source)),
    );
  if (certificate.notAfter < now)
    throw new Refusal(
      t(
        "The CA in {0} expired on {1}, so Go would refuse whatever it signs.",
        printable(source),
        certificate.notAfter.toISOString().slice(0, 10),
      ),
    );
  return { ...own, key, chain: chainFrom(own, certificates), source };
}

export const signerInFiles = (files: Files, certificate: string, key: string): Signer =>
  signerOf(files.certificates(certificate), files.key(key), certificate, key, files.now());
