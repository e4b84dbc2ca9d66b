import { LIMITS } from "../base/limits";
import type { DerValue } from "./der";

// PKCS#7 and PKCS#12 files from Windows and Java leave lengths open and split strings, which DER forbids.

const OPEN_LENGTH = 0x80;
const CONSTRUCTED = 0x20;
const OBJECT_IDENTIFIER = 0x06;

const numberOf = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum * 256 + byte, 0);

function firstValueOf(ber: Uint8Array, depth: number): DerValue | undefined {
  const [tag, first] = ber;
  if (!tag || first === undefined || depth > LIMITS.nesting) return undefined;
  if (first === OPEN_LENGTH) {
    let end = 2;
    while (ber[end] !== 0 || ber[end + 1] !== 0) {
      const inner = firstValueOf(ber.subarray(end), depth + 1);
      if (!inner) return undefined;
      end += inner.bytes.length;
    }
    return { tag, bytes: ber.subarray(0, end + 2), content: ber.subarray(2, end) };
  }
  const start = 2 + Math.max(0, first - OPEN_LENGTH);
  const end = start + (first < OPEN_LENGTH ? first : numberOf(ber.subarray(2, start)));
  return end > ber.length ? undefined : { tag, bytes: ber.subarray(0, end), content: ber.subarray(start, end) };
}

/** The values that follow each other, up to the first that is cut short. */
export function berValuesIn(ber: Uint8Array | undefined): DerValue[] {
  const values: DerValue[] = [];
  for (let rest = ber, value; rest && (value = firstValueOf(rest, 0)); rest = rest.subarray(value.bytes.length))
    values.push(value);
  return values;
}

export const partsOf = (value: DerValue | undefined): DerValue[] => berValuesIn(value?.content);

/** The bytes of a string, joined if it is written in pieces. */
export function octetsOf(value: DerValue | undefined): Uint8Array {
  if (!value) return new Uint8Array();
  return value.tag & CONSTRUCTED ? Buffer.concat(partsOf(value).map(({ content }) => content)) : value.content;
}

export const integerOf = (value: DerValue | undefined): number | undefined => value && numberOf(value.content);

/** In dotted form. Empty for any other value. */
export function oidOf(value: DerValue | undefined): string {
  const arcs: bigint[] = [];
  let arc = 0n;
  for (const byte of value?.tag === OBJECT_IDENTIFIER ? value.content.subarray(0, 256) : []) {
    arc = (arc << 7n) | BigInt(byte & 0x7f);
    if (byte & 0x80) continue;
    const top = arc < 80n ? arc / 40n : 2n;
    arcs.push(...(arcs.length === 0 ? [top, arc - 40n * top] : [arc]));
    arc = 0n;
  }
  return arcs.join(".");
}
