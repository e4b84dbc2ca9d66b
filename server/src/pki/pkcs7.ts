import { berValuesIn, oidOf, partsOf } from "../syntax/ber";

const SIGNED_DATA = "1.2.840.113549.1.7.2";
const CERTIFICATE_SET = 0xa0;
const SEQUENCE = 0x30;

/** The DER of each certificate in a PKCS#7 bundle. Undefined for anything else. */
export function certificatesInPkcs7(ber: Uint8Array | undefined): Uint8Array[] | undefined {
  const [type, wrapper] = partsOf(berValuesIn(ber)[0]);
  if (oidOf(type) !== SIGNED_DATA) return undefined;
  const set = partsOf(partsOf(wrapper)[0]).find(({ tag }) => tag === CERTIFICATE_SET);
  return partsOf(set).flatMap(({ tag, bytes }) => (tag === SEQUENCE ? [bytes] : []));
}
