import { isUtf8 } from "node:buffer";
import type { AttributeValue, Name } from "@peculiar/asn1-x509";
import { hexOf } from "./asn1";
import { attributeName } from "./oids";

export interface NameAttribute {
  /** `CN`, `O` and so on, or a dotted identifier. */
  readonly type: string;
  readonly value: string;
}

/** In the order of the encoding. Each part has one attribute, or several if it is multi-valued. */
export type DistinguishedName = readonly (readonly NameAttribute[])[];

/** Tools put UTF-8 into the one-byte string types too, and the library reads those as Latin-1. */
export function fromByteString(text: string): string {
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) ? bytes.toString() : text;
}

function textOf(value: AttributeValue): string {
  if (value.anyValue) return `#${hexOf(value.anyValue)}`;
  return value.utf8String ?? value.bmpString ?? value.universalString ?? fromByteString(value.toString());
}

export const decodeName = (name: Name): DistinguishedName =>
  Array.from(name, (part) =>
    Array.from(part, ({ type, value }) => ({ type: attributeName(type), value: textOf(value) })),
  );

// The escapes keep one value from passing for several attributes.
const formatAttribute = ({ type, value }: NameAttribute): string => `${type}=${value.replace(/[\\,+]/g, "\\$&")}`;

export const formatName = (name: DistinguishedName): string =>
  name.map((part) => part.map(formatAttribute).join(" + ")).join(", ");

/** Of several, Go keeps the last. */
export const commonNameOf = (name: DistinguishedName): string | undefined =>
  name.flat().findLast(({ type }) => type === "CN")?.value;
