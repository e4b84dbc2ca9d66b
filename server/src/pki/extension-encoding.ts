import { widthOf, type Ip } from "../base/address";
import { integer, namedBits, objectId, octetString, sequence, tagged, TRUE } from "../syntax/der-writer";
import { KEY_USAGES, type KeyUsage, type RawExtension } from "./extensions";
import { EXTENDED_USAGES, oidOf } from "./oids";

export const EXTENSION_IDS = {
  subjectKeyId: "2.5.29.14",
  keyUsage: "2.5.29.15",
  altNames: "2.5.29.17",
  basicConstraints: "2.5.29.19",
  nameConstraints: "2.5.29.30",
  authorityKeyId: "2.5.29.35",
  extendedUsage: "2.5.29.37",
} as const;

export type AltName =
  { readonly type: "DNS" | "email" | "URI"; readonly value: string } | { readonly type: "IP"; readonly ip: Ip };

const NAME_TAGS = { email: 0x81, DNS: 0x82, URI: 0x86, IP: 0x87 } as const;

export const bytesOfIp = ({ family, bits }: Ip): Uint8Array =>
  Buffer.from(bits.toString(16).padStart(widthOf(family) / 4, "0"), "hex");

/** One GeneralName. */
export const encodeAltName = (name: AltName): Uint8Array =>
  tagged(NAME_TAGS[name.type], name.type === "IP" ? bytesOfIp(name.ip) : Buffer.from(name.value));

/** Takes encoded names, so that kinds which we cannot write are still carried over. */
export const altNamesExtension = (names: readonly Uint8Array[], critical = false): RawExtension => ({
  oid: EXTENSION_IDS.altNames,
  critical,
  value: sequence(...names),
});

export const keyUsageExtension = (usages: readonly KeyUsage[], critical = true): RawExtension => ({
  oid: EXTENSION_IDS.keyUsage,
  critical,
  value: namedBits(usages.map((usage) => KEY_USAGES.indexOf(usage))),
});

/** Takes names such as `serverAuth`, or dotted identifiers. */
export const extendedUsageExtension = (usages: readonly string[], critical = false): RawExtension => ({
  oid: EXTENSION_IDS.extendedUsage,
  critical,
  value: sequence(...usages.map((usage) => objectId(oidOf(EXTENDED_USAGES, usage) ?? usage))),
});

export const basicConstraintsExtension = (ca: boolean, pathLength?: number, critical = true): RawExtension => ({
  oid: EXTENSION_IDS.basicConstraints,
  critical,
  value: sequence(...(ca ? [TRUE] : []), ...(pathLength === undefined ? [] : [integer(BigInt(pathLength))])),
});

export const subjectKeyIdExtension = (id: Uint8Array, critical = false): RawExtension => ({
  oid: EXTENSION_IDS.subjectKeyId,
  critical,
  value: octetString(id),
});

export const authorityKeyIdExtension = (id: Uint8Array): RawExtension => ({
  oid: EXTENSION_IDS.authorityKeyId,
  critical: false,
  value: sequence(tagged(0x80, id)),
});

export const encodeExtensions = (extensions: readonly RawExtension[]): Uint8Array =>
  sequence(
    ...extensions.map(({ oid, critical, value }) =>
      sequence(objectId(oid), ...(critical ? [TRUE] : []), octetString(value)),
    ),
  );
