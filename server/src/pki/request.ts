import { fieldsOf } from "../syntax/der";
import { pssParametersOf, publicKeyTypeOf, signatureAlgorithmOf, type KeyType, type PssParameters } from "./algorithms";
import { csr, parseAs, x509 } from "./asn1";
import { decodeExtensions, rawExtensionsOf, type Extensions, type RawExtension } from "./extensions";
import { publicKeyIdOf, type RawParts } from "./identity";
import { decodeName, type DistinguishedName } from "./name";

/** What a certificate and a request for one have in common. */
export interface Claims extends Extensions {
  readonly subject: DistinguishedName;
  readonly key: KeyType;
  readonly publicKeyId: string;
  readonly signatureAlgorithm: string;
}

export const EXTENSION_REQUEST = "1.2.840.113549.1.9.14";

/** What its holder has signed: a certificate, or a request. */
export interface Signed extends Claims {
  readonly pss: PssParameters | undefined;
  readonly extensions: readonly RawExtension[];
  readonly raw: RawParts;
}

/** Decodes a PKCS#10 request. Its other attributes are left unread, since one of them is a password. */
export function decodeRequest(der: Uint8Array): Signed | undefined {
  const request = parseAs(csr().CertificationRequest, der);
  const [signed, , signature] = fieldsOf(der);
  const [, name, publicKeyInfo] = fieldsOf(signed?.bytes);
  if (!request || !signed || !signature || !name || !publicKeyInfo) return undefined;
  const { subject, subjectPKInfo, attributes } = request.certificationRequestInfo;
  const requested = Array.from(attributes).find(({ type }) => type === EXTENSION_REQUEST)?.values[0];
  const extensions = parseAs(x509().Extensions, requested) ?? [];
  return {
    subject: decodeName(subject),
    key: publicKeyTypeOf(subjectPKInfo),
    publicKeyId: publicKeyIdOf(publicKeyInfo.bytes),
    signatureAlgorithm: signatureAlgorithmOf(request.signatureAlgorithm),
    pss: pssParametersOf(request.signatureAlgorithm),
    ...decodeExtensions(extensions),
    extensions: rawExtensionsOf(extensions),
    raw: {
      signed: signed.bytes,
      signature: signature.content.subarray(1),
      subject: name.bytes,
      publicKeyInfo: publicKeyInfo.bytes,
    },
  };
}
