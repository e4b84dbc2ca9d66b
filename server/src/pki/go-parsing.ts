import { fieldsOf, valuesIn } from "../syntax/der";
import { EXPLICIT_CURVE } from "./algorithms";
import { hexOf } from "./asn1";
import type { Certificate } from "./certificate";
import { hasUnknownConstraint, NAME_CONSTRAINTS } from "./name-constraints";

/** Why Go's `ParseCertificate` refuses a certificate that OpenSSL signs and prints. `error` is Go's text. */
export interface ParseRefusal {
  readonly kind: "curve" | "curve-form" | "name" | "critical" | "path-length" | "repeated";
  /** The curve, name or extension at fault. */
  readonly culprit: string;
  readonly error: string;
}

const GO_CURVES = ["P-224", "P-256", "P-384", "P-521"];
const UNCOMPRESSED_POINT = 4;
const ALT_NAMES = "2.5.29.17";
const POLICIES = "2.5.29.32";
const NEVER_CRITICAL: Readonly<Record<string, readonly [name: string, error: string]>> = {
  "2.5.29.14": ["subjectKeyIdentifier", "x509: subject key identifier incorrectly marked critical"],
  "2.5.29.35": ["authorityKeyIdentifier", "x509: authority key identifier incorrectly marked critical"],
  "1.3.6.1.5.5.7.1.1": ["authorityInfoAccess", "x509: authority info access incorrectly marked critical"],
};
const HANDLED_EXTENSION = /^2\.5\.29\.(?:1[4579]|3[0-35-7]|54)$/;

function keyRefusal({ key: { algorithm, curve = "" }, raw }: Certificate): ParseRefusal | undefined {
  if (algorithm !== "EC") return undefined;
  if (curve === EXPLICIT_CURVE) return { kind: "curve-form", culprit: curve, error: "x509: invalid ECDSA parameters" };
  if (!GO_CURVES.includes(curve)) return { kind: "curve", culprit: curve, error: "x509: unsupported elliptic curve" };
  if (fieldsOf(raw.publicKeyInfo)[1]?.content[1] === UNCOMPRESSED_POINT) return undefined;
  return { kind: "curve-form", culprit: curve, error: "x509: failed to unmarshal elliptic curve point" };
}

function nameRefusal({ altNames }: Certificate): ParseRefusal | undefined {
  const checks = [
    [altNames?.dns, /\P{ASCII}/u, "x509: SAN dNSName is malformed"],
    [altNames?.email, /\P{ASCII}/u, "x509: SAN rfc822Name is malformed"],
    [altNames?.uri, /\P{ASCII}/u, "x509: SAN uniformResourceIdentifier is malformed"],
    [altNames?.uri, /^[\w+.-]+:\/\/[^/?#]* /, "x509: cannot parse URI"],
  ] as const;
  for (const [names, pattern, error] of checks) {
    const culprit = names?.find((name) => pattern.test(name));
    if (culprit !== undefined) return { kind: "name", culprit, error };
  }
  return undefined;
}

function extensionRefusal({ extensions, basicConstraints }: Certificate): ParseRefusal | undefined {
  const seen = new Set<string>();
  for (const { oid, critical, value } of extensions) {
    if (seen.has(oid))
      return { kind: "repeated", culprit: oid, error: "x509: certificate contains duplicate extension" };
    seen.add(oid);
    const never = critical ? NEVER_CRITICAL[oid] : undefined;
    if (never) return { kind: "critical", culprit: never[0], error: never[1] };
    const policies = fieldsOf(oid === POLICIES ? value : undefined).flatMap(
      ({ content }) => valuesIn(content)[0] ?? [],
    );
    if (new Set(policies.map(({ content }) => hexOf(content))).size < policies.length)
      return { kind: "repeated", culprit: "certificatePolicies", error: "x509: invalid certificate policies" };
  }
  const pathLength = basicConstraints?.pathLength ?? 0;
  if (pathLength >= 0) return undefined;
  return { kind: "path-length", culprit: String(pathLength), error: "x509: invalid basic constraints" };
}

export const parseRefusal = (certificate: Certificate): ParseRefusal | undefined =>
  keyRefusal(certificate) ?? nameRefusal(certificate) ?? extensionRefusal(certificate);

/** The identifier of a critical extension that Go cannot honour. It loads such a certificate, and verifies none with it. */
export function unhandledExtension(certificate: Certificate): string | undefined {
  const { dns = [], ip = [], email = [], uri = [] } = certificate.altNames ?? {};
  return certificate.extensions.find(({ oid, critical }) => {
    if (!critical) return false;
    if (oid === NAME_CONSTRAINTS) return hasUnknownConstraint(certificate);
    return oid === ALT_NAMES ? [dns, ip, email, uri].flat().length === 0 : !HANDLED_EXTENSION.test(oid);
  })?.oid;
}
