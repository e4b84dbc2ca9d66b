import type { EmbeddedPem } from "../../embedding/pem";
import { decodeCertificate, type Certificate } from "../../pki/certificate";
import { describeKey, type KeyInfo } from "../../pki/key";
import { decodeRequest, type Signed } from "../../pki/request";

export type Content =
  | { readonly kind: "certificate"; readonly certificate: Certificate }
  | { readonly kind: "request"; readonly request: Signed }
  | { readonly kind: "private-key" | "public-key"; readonly key: KeyInfo };

export type ContentKind = Content["kind"];

// Other programs have labels of their own, such as NEBULA CERTIFICATE, whose content is not ours to judge.
const LABELS: readonly (readonly [RegExp, ContentKind])[] = [
  [/^(?:TRUSTED |X509 )?CERTIFICATE$/, "certificate"],
  [/^(?:NEW )?CERTIFICATE REQUEST$/, "request"],
  [/^(?:RSA |EC |DSA |ENCRYPTED |OPENSSH )?PRIVATE KEY$/, "private-key"],
  [/^(?:RSA )?PUBLIC KEY$/, "public-key"],
];

export const kindOfLabel = (label: string): ContentKind | undefined =>
  LABELS.find(([pattern]) => pattern.test(label))?.[1];

/** What a block really holds, whatever its label says. */
export function contentOf({ label = "", headers, der }: EmbeddedPem): Content | undefined {
  const certificate = der && decodeCertificate(der);
  if (certificate) return { kind: "certificate", certificate };
  const request = der && decodeRequest(der);
  if (request) return { kind: "request", request };
  const key = describeKey({ label, headers, der });
  return key && { kind: key.isPrivate ? "private-key" : "public-key", key };
}
