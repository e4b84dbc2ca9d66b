import { fieldsOf } from "../syntax/der";
import { publicKeyTypeOf, signatureAlgorithmOf, type KeyType } from "./algorithms";
import { csr, parseAs, x509 } from "./asn1";
import { decodeExtensions, type Extensions } from "./extensions";
import { publicKeyIdOf } from "./identity";
import { decodeName, type DistinguishedName } from "./name";

/** What a certificate and a request for one have in common. */
export interface Claims extends Extensions {
  readonly subject: DistinguishedName;
  readonly key: KeyType;
  readonly publicKeyId: string;
  readonly signatureAlgorithm: string;
}

const EXTENSION_REQUEST = "1.2.840.113549.1.9.14";

/** Decodes a PKCS#10 request. Its other attributes are left unread, since one of them is a password. */
export function decodeRequest(der: Uint8Array): Claims | undefined {
  const request = parseAs(csr().CertificationRequest, der);
  if (!request) return undefined;
  const { subject, subjectPKInfo, attributes } = request.certificationRequestInfo;
  const requested = Array.from(attributes).find(({ type }) => type === EXTENSION_REQUEST)?.values[0];
  return {
    subject: decodeName(subject),
    key: publicKeyTypeOf(subjectPKInfo),
    publicKeyId: publicKeyIdOf(fieldsOf(fieldsOf(der)[0]?.bytes)[2]?.bytes ?? der),
    signatureAlgorithm: signatureAlgorithmOf(request.signatureAlgorithm),
    ...decodeExtensions(parseAs(x509().Extensions, requested) ?? []),
  };
}
