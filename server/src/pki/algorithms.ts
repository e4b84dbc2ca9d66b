import type { ECParameters } from "@peculiar/asn1-ecc";
import type { AlgorithmIdentifier, SubjectPublicKeyInfo } from "@peculiar/asn1-x509";
import { bitLengthOf, ecc, parseAs, rsa, x509 } from "./asn1";
import { curveName, hashName, keyAlgorithmName, signatureName } from "./oids";

/** The kind and size of a key, and nothing of the key itself. */
export interface KeyType {
  /** `RSA`, `RSA-PSS`, `EC`, `DSA`, `Ed25519` and so on, or a dotted identifier. */
  readonly algorithm: string;
  /** The size of an RSA modulus. */
  readonly bits?: number;
  /** `P-256`, `SM2` and so on, or `EXPLICIT_CURVE`. */
  readonly curve?: string;
}

/** The key spells out its curve's parameters instead of naming the curve. */
export const EXPLICIT_CURVE = "explicit";

export function ecKeyType(parameters: ECParameters | undefined): KeyType {
  if (parameters?.namedCurve) return { algorithm: "EC", curve: curveName(parameters.namedCurve) };
  return { algorithm: "EC", curve: parameters?.specifiedCurve && EXPLICIT_CURVE };
}

/** `modulus` is asked only of an RSA key. */
export function keyTypeOf(identifier: AlgorithmIdentifier, modulus: () => ArrayBuffer | undefined): KeyType {
  const algorithm = keyAlgorithmName(identifier.algorithm);
  if (algorithm === "EC") return ecKeyType(parseAs(ecc().ECParameters, identifier.parameters));
  const bytes = algorithm.startsWith("RSA") ? modulus() : undefined;
  return bytes ? { algorithm, bits: bitLengthOf(bytes) } : { algorithm };
}

export const publicKeyTypeOf = (info: SubjectPublicKeyInfo): KeyType =>
  keyTypeOf(info.algorithm, () => parseAs(rsa().RSAPublicKey, info.subjectPublicKey)?.modulus);

export function signatureAlgorithmOf({ algorithm, parameters }: AlgorithmIdentifier): string {
  const name = signatureName(algorithm);
  const pss = name === "RSAPSS" ? parseAs(rsa().RsaSaPssParams, parameters) : undefined;
  return pss ? `${hashName(pss.hashAlgorithm.algorithm)}-${name}` : name;
}

export interface PssParameters {
  readonly hash: string;
  readonly maskHash: string;
  readonly saltLength: number;
}

export function pssParametersOf({ algorithm, parameters }: AlgorithmIdentifier): PssParameters | undefined {
  const pss = signatureName(algorithm) === "RSAPSS" ? parseAs(rsa().RsaSaPssParams, parameters) : undefined;
  if (!pss) return undefined;
  const mask = parseAs(x509().AlgorithmIdentifier, pss.maskGenAlgorithm.parameters);
  return {
    hash: hashName(pss.hashAlgorithm.algorithm),
    maskHash: hashName(mask?.algorithm ?? ""),
    saltLength: Number(pss.saltLength),
  };
}
