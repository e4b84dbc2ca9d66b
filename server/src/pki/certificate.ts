import { createHash } from "node:crypto";
import { declaredLength } from "../syntax/der";
import { publicKeyTypeOf, signatureAlgorithmOf } from "./algorithms";
import { parseAs, unsignedOf, x509 } from "./asn1";
import { decodeExtensions } from "./extensions";
import { decodeName, type DistinguishedName } from "./name";
import type { Claims } from "./request";

export interface Certificate extends Claims {
  /** 1, 2 or 3. */
  readonly version: number;
  readonly serial: bigint;
  readonly issuer: DistinguishedName;
  readonly notBefore: Date;
  readonly notAfter: Date;
  /** The fingerprint, in lower-case hexadecimal. */
  readonly sha256: string;
}

const isValid = (date: Date | undefined): date is Date => date !== undefined && !Number.isNaN(date.getTime());

/** Decodes more than Go accepts. Bytes after the certificate, such as OpenSSL's trust settings, are ignored. */
export function decodeCertificate(der: Uint8Array): Certificate | undefined {
  const certificate = parseAs(x509().Certificate, der);
  if (!certificate) return undefined;
  const { version, serialNumber, issuer, subject, validity, subjectPublicKeyInfo, extensions } =
    certificate.tbsCertificate;
  const [notBefore, notAfter] = [validity.notBefore, validity.notAfter].map((time) => time.utcTime ?? time.generalTime);
  if (!isValid(notBefore) || !isValid(notAfter)) return undefined;
  return {
    version: Number(version) + 1,
    serial: BigInt.asIntN(8 * serialNumber.byteLength, unsignedOf(serialNumber)),
    subject: decodeName(subject),
    issuer: decodeName(issuer),
    notBefore,
    notAfter,
    key: publicKeyTypeOf(subjectPublicKeyInfo),
    signatureAlgorithm: signatureAlgorithmOf(certificate.signatureAlgorithm),
    sha256: createHash("sha256")
      .update(der.subarray(0, declaredLength(der)))
      .digest("hex"),
    ...decodeExtensions(extensions ?? []),
  };
}
