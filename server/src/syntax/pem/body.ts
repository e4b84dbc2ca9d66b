import { span, textAt, type Span } from "../../base/span";
import { isWhole } from "../der";
import type { PemFault } from "./fault";

export interface Content {
  readonly der: Uint8Array | undefined;
  readonly faults: readonly PemFault[];
}

export interface Body extends Content {
  readonly headers: ReadonlyMap<string, string>;
}

const HEADER_LINE = /([^\n:]*):([^\n]*)\n/y;
// Where line breaks are lost, only the names tell a header from the base64.
const FLATTENED_HEADER = /(?:\s|\\{1,4}[nr]){0,256}(Proc-Type|DEK-Info): *([\w,-]+)/y;
const ESCAPED_BREAK = /\\{1,4}[nr]/g;

/** Decodes base64 as Go's `pem.Decode` does. `origin` is the offset of `text` in the text that the faults point into. */
function decodeBase64(text: string, origin: number): Content {
  const stray = /[^A-Za-z0-9+/= \t\r\n]/u.exec(text);
  const padded = text.replace(/[^A-Za-z0-9+/=]+/g, "");
  const digits = padded.replaceAll("=", "");
  const bytes = Buffer.from(digits, "base64");
  const padding = "=".repeat((4 - (digits.length % 4)) % 4);
  const valid = padding.length < 3 && padded === digits + padding;
  // After a lost character every byte is shifted, which only the length in the DER header gives away.
  const whole = padding.length < 3 && isWhole(bytes);
  const der = valid || whole ? bytes : undefined;
  if (stray) {
    const at = span(origin + stray.index, origin + stray.index + stray[0].length);
    return { der, faults: [{ kind: "bad-character", codePoint: stray[0].codePointAt(0) ?? 0, at }] };
  }
  if (valid) return { der, faults: [] };
  return { der, faults: [{ kind: whole ? "bad-padding" : "bad-length", at: span(origin, origin + text.length) }] };
}

/** Reads what lies between two markers. `flattened` says that its line breaks are already known to be lost. */
export function readBody(text: string, at: Span, flattened: boolean): Body {
  const body = textAt(text, at);
  const header = flattened ? FLATTENED_HEADER : HEADER_LINE;
  const headers = new Map<string, string>();
  let start = flattened ? 0 : (/^[ \t\r]*\n/.exec(body)?.[0].length ?? 0);
  for (;;) {
    header.lastIndex = start;
    const [line, name = "", value = ""] = header.exec(body) ?? [];
    if (line === undefined) break;
    headers.set(name.trim(), value.trim());
    start += line.length;
  }
  // Go takes a block with nothing in it, but not one with nothing after its headers.
  if (headers.size > 0 && start === body.length)
    return { headers, der: undefined, faults: [{ kind: "bad-length", at }] };
  const rest = body.slice(start);
  const base64 = flattened ? rest.replace(ESCAPED_BREAK, (escape) => " ".repeat(escape.length)) : rest;
  return { headers, ...decodeBase64(base64, at.start + start) };
}

const BODY_WORD =
  /(?:\s|\\{1,4}[nr]){0,256}(?:(?:Proc-Type|DEK-Info): *[\w,-]+|([A-Za-z0-9+/=]+)(?=[ \t]*(?:[\r\n\\"']|$))|([A-Za-z0-9+/=]{16,}))/y;
const SHORTEST_FULL_LINE = 16;

/** The length of the body at the start of `text`, for a block with no END marker to tell. */
export function lengthOfOpenBody(text: string): number {
  let end = 0;
  for (;;) {
    BODY_WORD.lastIndex = end;
    const [word, lastOnLine] = BODY_WORD.exec(text) ?? [];
    if (word === undefined) return end;
    end += word.length;
    if (lastOnLine !== undefined && (lastOnLine.length < SHORTEST_FULL_LINE || lastOnLine.endsWith("="))) return end;
  }
}
