import type { Extension, GeneralName } from "@peculiar/asn1-x509";
import { parseIp, type Ip } from "../base/address";
import { parseAs, x509 } from "./asn1";
import { decodeName, formatName, fromByteString } from "./name";
import { extendedUsageName, extensionName } from "./oids";

export interface AltNames {
  readonly dns: readonly string[];
  readonly ip: readonly Ip[];
  readonly email: readonly string[];
  readonly uri: readonly string[];
  /** The kinds that TLS does not match against, each as `kind:value`. */
  readonly other: readonly string[];
}

/** In the order of their bits. */
export const KEY_USAGES = [
  "digitalSignature",
  "nonRepudiation",
  "keyEncipherment",
  "dataEncipherment",
  "keyAgreement",
  "keyCertSign",
  "cRLSign",
  "encipherOnly",
  "decipherOnly",
] as const;
export type KeyUsage = (typeof KEY_USAGES)[number];

/** A field is undefined where its extension is absent, which to a verifier is not the same as empty. */
export interface Extensions {
  readonly altNames: AltNames | undefined;
  readonly keyUsages: readonly KeyUsage[] | undefined;
  /** `serverAuth`, `clientAuth` and so on, or dotted identifiers. */
  readonly extendedUsages: readonly string[] | undefined;
  readonly basicConstraints: { readonly ca: boolean; readonly pathLength: number | undefined } | undefined;
  /** The names of those among the extensions above that are present but cannot be read. */
  readonly malformedExtensions: readonly string[];
}

export interface RawExtension {
  readonly oid: string;
  readonly critical: boolean;
  readonly value: Uint8Array;
}

export const rawExtensionsOf = (extensions: readonly Extension[]): RawExtension[] =>
  Array.from(extensions, ({ extnID, critical, extnValue }) => ({
    oid: extnID,
    critical,
    value: new Uint8Array(extnValue.buffer),
  }));

function otherNameOf(name: GeneralName): string | undefined {
  if (name.otherName) return `otherName:${name.otherName.typeId}`;
  if (name.directoryName) return `dirName:${formatName(decodeName(name.directoryName))}`;
  if (name.registeredID) return `RID:${name.registeredID}`;
  return name.iPAddress !== undefined && !parseIp(name.iPAddress) ? `IP:${name.iPAddress}` : undefined;
}

function altNamesOf(names: readonly GeneralName[]): AltNames {
  const each = <T>(pick: (name: GeneralName) => T | undefined): T[] => names.flatMap((name) => pick(name) ?? []);
  return {
    dns: each((name) => name.dNSName).map(fromByteString),
    ip: each((name) => parseIp(name.iPAddress ?? "")),
    email: each((name) => name.rfc822Name).map(fromByteString),
    uri: each((name) => name.uniformResourceIdentifier).map(fromByteString),
    other: each(otherNameOf),
  };
}

function keyUsagesOf(bits: ArrayBuffer): KeyUsage[] {
  const bytes = new Uint8Array(bits);
  return KEY_USAGES.filter((_, bit) => (bytes[bit >> 3] ?? 0) & (0x80 >> (bit & 7)));
}

export function decodeExtensions(extensions: readonly Extension[]): Extensions {
  const malformedExtensions: string[] = [];
  function read<T>(name: string, type: new () => T): T | undefined {
    const extension = extensions.find(({ extnID }) => extensionName(extnID) === name);
    const value = parseAs(type, extension?.extnValue.buffer);
    if (extension && !value) malformedExtensions.push(name);
    return value;
  }
  const names = read("subjectAltName", x509().SubjectAlternativeName);
  const usages = read("keyUsage", x509().KeyUsage);
  const purposes = read("extendedKeyUsage", x509().ExtendedKeyUsage);
  const constraints = read("basicConstraints", x509().BasicConstraints);
  return {
    altNames: names && altNamesOf(Array.from(names)),
    keyUsages: usages && keyUsagesOf(usages.value),
    extendedUsages: purposes && Array.from(purposes, extendedUsageName),
    basicConstraints: constraints && { ca: constraints.cA, pathLength: constraints.pathLenConstraint },
    malformedExtensions,
  };
}
