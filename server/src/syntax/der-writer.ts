/** Writes DER from parts that may be DER already, so that a name or a key is copied byte for byte. */

export function tagged(tag: number, ...contents: readonly Uint8Array[]): Uint8Array {
  const content = Buffer.concat(contents);
  const length = content.length < 0x80 ? [content.length] : bytesOf(BigInt(content.length));
  return Buffer.concat([
    Buffer.from([tag, ...(content.length < 0x80 ? [] : [0x80 + length.length]), ...length]),
    content,
  ]);
}

/** Big-endian, in as few bytes as hold the value. */
function bytesOf(value: bigint): number[] {
  return value < 256n ? [Number(value)] : [...bytesOf(value >> 8n), Number(value & 0xffn)];
}

export const TRUE = tagged(0x01, Buffer.of(0xff));
export const NULL = tagged(0x05);

export const sequence = (...members: readonly Uint8Array[]): Uint8Array => tagged(0x30, ...members);

/** DER orders a set's members by their bytes. `tag` stands in for the usual one where the set is tagged implicitly. */
export const setOf = (members: readonly Uint8Array[], tag = 0x31): Uint8Array =>
  tagged(tag, ...members.toSorted((a, b) => Buffer.compare(a, b)));

/** Not for negative numbers. */
export function integer(value: bigint): Uint8Array {
  const bytes = bytesOf(value);
  return tagged(0x02, Buffer.from((bytes[0] ?? 0) < 0x80 ? bytes : [0, ...bytes]));
}

export const octetString = (bytes: Uint8Array): Uint8Array => tagged(0x04, bytes);

export const bitString = (bytes: Uint8Array): Uint8Array => tagged(0x03, Buffer.of(0), bytes);

/** A list of named bits, which DER cuts after the last that is set. */
export function namedBits(positions: readonly number[]): Uint8Array {
  const length = Math.max(-1, ...positions) + 1;
  const bytes = Buffer.alloc(Math.ceil(length / 8));
  for (const position of positions) bytes[position >> 3] = (bytes[position >> 3] ?? 0) | (0x80 >> (position & 7));
  return tagged(0x03, Buffer.of(bytes.length * 8 - length), bytes);
}

function base128(value: bigint, more = 0): number[] {
  return [...(value < 128n ? [] : base128(value >> 7n, 0x80)), Number(value & 0x7fn) | more];
}

export function objectId(dotted: string, tag = 0x06): Uint8Array {
  const [first = 0n, second = 0n, ...rest] = dotted.split(".").map(BigInt);
  return tagged(tag, Buffer.from([first * 40n + second, ...rest].flatMap((arc) => base128(arc))));
}

/** X.509 wants two digits for a year before 2050, and four from then on. */
export function time(date: Date): Uint8Array {
  const digits = date.toISOString().replace(/\.\d+|[-:T]/g, "");
  return date.getUTCFullYear() < 2050 ? tagged(0x17, Buffer.from(digits.slice(2))) : tagged(0x18, Buffer.from(digits));
}
