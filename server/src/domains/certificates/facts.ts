import { t } from "@vscode/l10n";
import { formatIp } from "../../base/address";
import { markdownCode, markdownText } from "../../base/foreign-text";
import { EXPLICIT_CURVE, type KeyType } from "../../pki/algorithms";
import type { Certificate } from "../../pki/certificate";
import type { Extensions } from "../../pki/extensions";
import type { KeyInfo } from "../../pki/key";
import { formatName, type DistinguishedName } from "../../pki/name";
import type { Claims } from "../../pki/request";
import type { Content } from "./content";

// Every function here returns Markdown. Text from a certificate goes in code spans, where nothing becomes a link.

const DAY = 86_400_000;
const MOST_NAMES = 50;
const LONGEST_VALUE = 400;

const fact = (name: string, value: string): string => `**${name}** ${value}`;
const line = (...facts: (string | undefined)[]): string => facts.filter((item) => item !== undefined).join(" · ");
const code = (text: string): string =>
  markdownCode(text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);
const nameOf = (name: DistinguishedName): string => (name.length > 0 ? code(formatName(name)) : t("empty"));

function listOf(values: readonly string[]): string {
  const listed = values.slice(0, MOST_NAMES).map(code).join(", ");
  return values.length > MOST_NAMES ? t("{0} and {1} more", listed, values.length - MOST_NAMES) : listed;
}

function altNameLines({ altNames, malformedExtensions }: Extensions): string[] {
  if (malformedExtensions.includes("subjectAltName")) return [];
  const kinds: [string, readonly string[] | undefined][] = [
    ["DNS", altNames?.dns],
    ["IP", altNames?.ip.map(formatIp)],
    [t("Email"), altNames?.email],
    ["URI", altNames?.uri],
    [t("Other names"), altNames?.other],
  ];
  const lines = kinds.flatMap(([kind, names]) => (names?.length ? [fact(kind, listOf(names))] : []));
  return lines.length > 0 ? lines : [fact(t("SANs"), t("none"))];
}

const timeOf = (date: Date): string => `${date.toISOString().slice(0, -8).replace("T", " ")} UTC`;

function validityLine({ notBefore, notAfter }: Certificate, now: Date): string {
  const daysTo = (date: Date): number => Math.floor(Math.abs(date.getTime() - now.getTime()) / DAY);
  const period = t("{0} to {1}", timeOf(notBefore), timeOf(notAfter));
  const days = daysTo(now < notBefore && now <= notAfter ? notBefore : notAfter);
  const counted = (none: string, one: string, many: string): string => (days === 0 ? none : days === 1 ? one : many);
  if (now > notAfter) {
    const ago = counted(t("Expired less than a day ago"), t("Expired 1 day ago"), t("Expired {0} days ago", days));
    return line(`⚠ **${ago}**`, period);
  }
  if (now < notBefore) {
    const wait = counted(
      t("Not valid yet, for less than a day"),
      t("Not valid for 1 more day"),
      t("Not valid for {0} more days", days),
    );
    return line(`⚠ **${wait}**`, period);
  }
  return line(fact(t("Valid"), counted(t("less than a day left"), t("1 day left"), t("{0} days left", days))), period);
}

function keyTypeOf({ algorithm, bits, curve }: Partial<KeyType>): string {
  if (algorithm === undefined) return t("unknown");
  if (bits !== undefined) return t("{0}, {1} bits", algorithm, bits);
  if (curve === EXPLICIT_CURVE) return t("EC with explicit curve parameters");
  return curve === undefined ? algorithm : `${algorithm} ${curve}`;
}

function authorityOf({ basicConstraints }: Extensions): string {
  if (!basicConstraints) return t("not stated");
  if (!basicConstraints.ca) return t("no");
  return basicConstraints.pathLength === undefined ? t("yes") : t("yes, path length {0}", basicConstraints.pathLength);
}

function keyAndUsageLines(claims: Claims): string[] {
  const { key, signatureAlgorithm, extendedUsages, keyUsages, malformedExtensions } = claims;
  const usages = [extendedUsages, keyUsages].flatMap((names) => (names ? [names.join(", ") || t("none")] : []));
  const unstated = malformedExtensions.some((name) => name.endsWith("Usage")) ? t("unknown") : t("not restricted");
  return [
    line(fact(t("Key"), keyTypeOf(key)), fact(t("Signature"), signatureAlgorithm), fact("CA", authorityOf(claims))),
    fact(t("Usages"), line(...usages) || unstated),
  ];
}

/** As OpenSSL prints it: whole bytes, after a minus sign if it is negative. */
function serialOf(serial: bigint): string {
  const digits = (serial < 0n ? -serial : serial).toString(16).toUpperCase();
  return (serial < 0n ? "-" : "") + (digits.length % 2 === 1 ? "0" : "") + digits;
}

function certificateLines(certificate: Certificate, now: Date): string[] {
  const { subject, issuer, serial, version, sha256 } = certificate;
  const isOwnIssuer = formatName(issuer) === formatName(subject);
  return [
    fact(t("Certificate"), nameOf(subject)),
    ...altNameLines(certificate),
    fact(t("Issuer"), isOwnIssuer ? t("same as the subject") : nameOf(issuer)),
    validityLine(certificate, now),
    ...keyAndUsageLines(certificate),
    line(fact(t("Serial"), code(serialOf(serial))), version === 3 ? undefined : fact(t("Version"), String(version))),
    fact("SHA-256", code(sha256.toUpperCase().replace(/..(?!$)/g, "$&:"))),
  ];
}

function keyLines(key: KeyInfo): string[] {
  const title = key.encrypted ? t("Encrypted private key") : key.isPrivate ? t("Private key") : t("Public key");
  const type = key.encrypted && !key.algorithm ? t("type and size hidden by the passphrase") : keyTypeOf(key);
  return [line(fact(title, type), fact(t("Format"), markdownText(key.format)))];
}

/** The lines of a hover, with the most wanted facts first. */
export function factsOf(content: Content, now: Date): string[] {
  if (content.kind === "certificate") return certificateLines(content.certificate, now);
  if (content.kind !== "request") return keyLines(content.key);
  const { request } = content;
  return [
    fact(t("Certificate request"), nameOf(request.subject)),
    ...altNameLines(request),
    ...keyAndUsageLines(request),
  ];
}
