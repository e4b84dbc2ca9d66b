import { isUtf8 } from "node:buffer";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be";

export interface DecodedText {
  /** Without the byte order mark, as an editor shows it. */
  readonly text: string;
  readonly encoding: Encoding;
  /** The offset of the first character that was not valid in its encoding. Such a text cannot be written back. */
  readonly invalidAt?: number;
}

const REPLACEMENT_CHARACTER = Buffer.from("\ufffd");

function firstInvalidOffset(bytes: Buffer, text: string): number {
  let byteOffset = 0;
  let done = 0;
  for (let at = text.indexOf("\ufffd"); at >= 0; at = text.indexOf("\ufffd", at + 1)) {
    byteOffset += Buffer.byteLength(text.slice(done, at));
    done = at;
    if (!bytes.subarray(byteOffset, byteOffset + 3).equals(REPLACEMENT_CHARACTER)) return at;
  }
  return 0;
}

function decodeUtf16(bytes: Buffer, encoding: Encoding): DecodedText {
  const units = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  const text = (encoding === "utf-16be" ? units.swap16() : units).toString("utf16le");
  // `echo >> file` leaves half a character at the end.
  return units.length === bytes.length
    ? { text, encoding }
    : { text: `${text}\ufffd`, encoding, invalidAt: text.length };
}

/** Text that opens with two ASCII characters of two bytes each. */
function unmarkedUtf16In(bytes: Buffer): Encoding | undefined {
  if (bytes[0] !== 0 && bytes[1] !== 0) return undefined;
  const head = bytes.toString("latin1", 0, 4);
  return /^(?:[\t-~]\0){2}/.test(head) ? "utf-16le" : /^(?:\0[\t-~]){2}/.test(head) ? "utf-16be" : undefined;
}

export function decodeText(input: Uint8Array): DecodedText {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return decodeUtf16(bytes.subarray(2), "utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decodeUtf16(bytes.subarray(2), "utf-16be");
  const unmarked = unmarkedUtf16In(bytes);
  // No tool of ours reads UTF-16 without its mark.
  if (unmarked) return { ...decodeUtf16(bytes, unmarked), invalidAt: 0 };
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = hasMark ? bytes.subarray(3) : bytes;
  const text = body.toString("utf8");
  const encoding = hasMark ? "utf-8-bom" : "utf-8";
  return isUtf8(body) ? { text, encoding } : { text, encoding, invalidAt: firstInvalidOffset(body, text) };
}

export function encodeText(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "utf-8-bom") return Buffer.from(`\ufeff${text}`);
  const littleEndian = Buffer.from(`\ufeff${text}`, "utf16le");
  return encoding === "utf-16le" ? littleEndian : littleEndian.swap16();
}
