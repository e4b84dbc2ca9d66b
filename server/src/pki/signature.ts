import { constants, createPublicKey, verify, type KeyObject } from "node:crypto";
import { boundedCache, perObject } from "../base/lazy";
import type { Certificate } from "./certificate";
import type { Signed } from "./request";

/** `unchecked`: this runtime lacks the algorithm, which says nothing against the certificate. */
export type Proof = "holds" | "fails" | "unchecked";

export const publicKeyOf = perObject(({ raw }: Signed): KeyObject | undefined => {
  try {
    return createPublicKey({ key: Buffer.from(raw.publicKeyInfo), format: "der", type: "spki" });
  } catch {
    return undefined;
  }
});

/** The kind of key that makes such a signature, and the digest that it signs. */
function schemeOf(algorithm: string): { keyAlgorithm: string; digest: string | null } | undefined {
  if (algorithm.startsWith("Ed")) return { keyAlgorithm: algorithm, digest: null };
  const digest = /SHA3-\d+|SHA\d+|MD5/.exec(algorithm)?.[0];
  const keyAlgorithm = /RSA|EC|DSA/.exec(algorithm)?.[0];
  return digest && keyAlgorithm ? { keyAlgorithm, digest } : undefined;
}

function check({ signatureAlgorithm, pss, raw }: Signed, issuer: Signed): Proof {
  const scheme = schemeOf(signatureAlgorithm);
  const key = publicKeyOf(issuer);
  // Node cannot be told a mask hash of its own, and signs with an SM2 key in SM2's way only.
  if (!scheme || !key || (pss && pss.maskHash !== pss.hash) || issuer.key.curve === "SM2") return "unchecked";
  if (!issuer.key.algorithm.startsWith(scheme.keyAlgorithm)) return "fails";
  const padding = pss && { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: pss.saltLength };
  try {
    return verify(scheme.digest, raw.signed, { key, ...padding }, raw.signature) ? "holds" : "fails";
  } catch {
    return "unchecked";
  }
}

const checked = boundedCache<Proof>(16_384);

/** Whether the issuer's key made the signature. Names, and whether Go accepts the algorithm, play no part. */
export const checkSignature = (certificate: Certificate, issuer: Certificate): Proof =>
  checked(certificate.sha256 + issuer.publicKeyId, () => check(certificate, issuer));

/** Whether whoever made a request holds its key. */
export const checkRequestSignature = (request: Signed): Proof => check(request, request);

export function isSelfSigned(certificate: Certificate): boolean {
  const { subjectId, issuerId, subjectKeyId, authorityKeyId } = certificate;
  if (subjectId !== issuerId) return false;
  // Matching identifiers spare a bundle of roots one check of a signature for each.
  return (
    (authorityKeyId !== undefined && authorityKeyId === subjectKeyId) ||
    checkSignature(certificate, certificate) !== "fails"
  );
}

const GO_ALGORITHMS = /^(?:SHA(?:256|384|512)-RSA(?:PSS)?|ECDSA-SHA(?:256|384|512)|Ed25519)$/;
const INSECURE_ALGORITHMS = /^(?:MD5-RSA|SHA1-RSA|ECDSA-SHA1|DSA-SHA1)$/;

/** Why Go will not check this certificate's signature at all. */
export function signatureRefusal({ signatureAlgorithm, pss }: Certificate): "insecure" | "unimplemented" | undefined {
  if (INSECURE_ALGORITHMS.test(signatureAlgorithm)) return "insecure";
  const isUsualPss = !pss || (pss.maskHash === pss.hash && pss.hash === `SHA${pss.saltLength * 8}`);
  return GO_ALGORITHMS.test(signatureAlgorithm) && isUsualPss ? undefined : "unimplemented";
}
