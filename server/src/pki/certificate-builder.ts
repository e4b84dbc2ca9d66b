import { randomBytes } from "node:crypto";
import { integer, sequence, tagged, time } from "../syntax/der-writer";
import { unsignedOf } from "./asn1";
import type { Certificate } from "./certificate";
import { authorityKeyIdExtension, encodeExtensions, subjectKeyIdExtension } from "./extension-encoding";
import type { RawExtension } from "./extensions";
import { keyIdOf, type PrivateKey } from "./private-key";

export interface CertificateContent {
  readonly subject: Uint8Array;
  readonly publicKeyInfo: Uint8Array;
  /** Without the key identifiers, which are added. */
  readonly extensions: readonly RawExtension[];
  readonly notBefore: Date;
  readonly notAfter: Date;
}

const VERSION_3 = tagged(0xa0, integer(2n));

/** As DER. Without an issuer it is self-signed. */
export function buildCertificate(content: CertificateContent, key: PrivateKey, issuer?: Certificate): Uint8Array {
  const { subject, publicKeyInfo, notBefore, notAfter } = content;
  // OpenSSL refuses a chain whose identifiers differ, so the issuer's own is repeated, however it was made.
  const authority =
    issuer?.subjectKeyId === undefined ? [] : [authorityKeyIdExtension(Buffer.from(issuer.subjectKeyId, "hex"))];
  const extensions = [...content.extensions, subjectKeyIdExtension(keyIdOf(publicKeyInfo)), ...authority];
  return key.signed((algorithm) =>
    sequence(
      VERSION_3,
      integer(unsignedOf(randomBytes(16)) + 1n),
      algorithm,
      issuer?.raw.subject ?? subject,
      sequence(time(notBefore), time(notAfter)),
      subject,
      publicKeyInfo,
      tagged(0xa3, encodeExtensions(extensions)),
    ),
  );
}
