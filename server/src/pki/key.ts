import { isWhole } from "../syntax/der";
import type { PemBlock } from "../syntax/pem";
import { ecKeyType, keyTypeOf, publicKeyTypeOf, type KeyType } from "./algorithms";
import { bitLengthOf, ecc, parseAs, pkcs8, rsa, x509 } from "./asn1";
import { describeOpenSshKey } from "./openssh";

/** Holds no key material, so it is safe to show. `algorithm` is undefined where encryption hides it. */
export interface KeyInfo extends Partial<KeyType> {
  readonly isPrivate: boolean;
  readonly encrypted: boolean;
  readonly format: "PKCS#1" | "SEC 1" | "PKCS#8" | "OpenSSH" | "OpenSSL" | "SPKI";
}

const TRADITIONAL_KEYS = new Map<string, Pick<KeyInfo, "algorithm" | "format">>([
  ["RSA PRIVATE KEY", { algorithm: "RSA", format: "PKCS#1" }],
  ["EC PRIVATE KEY", { algorithm: "EC", format: "SEC 1" }],
  ["DSA PRIVATE KEY", { algorithm: "DSA", format: "OpenSSL" }],
]);
const CLEAR = { isPrivate: true, encrypted: false } as const;
const ENCRYPTED = { isPrivate: true, encrypted: true } as const;
const PUBLIC = { isPrivate: false, encrypted: false } as const;

function describePrivateKey(der: Uint8Array): KeyInfo | undefined {
  const wrapped = parseAs(pkcs8().PrivateKeyInfo, der);
  if (wrapped) {
    const modulus = (): ArrayBuffer | undefined => parseAs(rsa().RSAPrivateKey, wrapped.privateKey.buffer)?.modulus;
    return { ...CLEAR, format: "PKCS#8", ...keyTypeOf(wrapped.privateKeyAlgorithm, modulus) };
  }
  const rsaKey = parseAs(rsa().RSAPrivateKey, der);
  if (rsaKey) return { ...CLEAR, format: "PKCS#1", algorithm: "RSA", bits: bitLengthOf(rsaKey.modulus) };
  const ecKey = parseAs(ecc().ECPrivateKey, der);
  if (ecKey) return { ...CLEAR, format: "SEC 1", ...ecKeyType(ecKey.parameters) };
  return parseAs(pkcs8().EncryptedPrivateKeyInfo, der) && { ...ENCRYPTED, format: "PKCS#8" };
}

function describePublicKey(der: Uint8Array, label: string): KeyInfo | undefined {
  const wrapped = parseAs(x509().SubjectPublicKeyInfo, der);
  if (wrapped) return { ...PUBLIC, format: "SPKI", ...publicKeyTypeOf(wrapped) };
  // Any two integers fit this type, DH parameters too.
  const rsaKey = label.endsWith("PUBLIC KEY") ? parseAs(rsa().RSAPublicKey, der) : undefined;
  return rsaKey && { ...PUBLIC, format: "PKCS#1", algorithm: "RSA", bits: bitLengthOf(rsaKey.modulus) };
}

/** Goes by the content where it can, since Go takes PKCS#1, SEC 1 and PKCS#8 under any key label. */
export function describeKey({ label, headers, der }: Pick<PemBlock, "label" | "headers" | "der">): KeyInfo | undefined {
  const traditional = TRADITIONAL_KEYS.get(label);
  if (label.endsWith("PRIVATE KEY") && headers.get("Proc-Type")?.includes("ENCRYPTED"))
    return { ...ENCRYPTED, format: "OpenSSL", ...traditional };
  if (!der) return undefined;
  const ssh = describeOpenSshKey(der);
  if (ssh) return { isPrivate: true, format: "OpenSSH", ...ssh };
  if (traditional?.algorithm === "DSA" && isWhole(der)) return { ...CLEAR, ...traditional };
  return describePrivateKey(der) ?? describePublicKey(der, label);
}
