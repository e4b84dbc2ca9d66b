import type { MappedText } from "../base/source-map";
import { span } from "../base/span";
import { lineStartOf, rewrite, type Region } from "./pem-region";
import { unescaped } from "./pem-string";

const LONGEST_PREFIX = 256;
const LONGEST_MARKER = 80;
const QUOTE = String.raw`\\{0,4}["'\x60]`;
// A slash or a plus sign counts only where base64 could not have it.
const USUAL_PREFIX = String.raw`(?:[ \t>#*;|]|// |-- |\+ ){0,256}(?:\+?${QUOTE})?`;
const BREAKS = [
  String.raw`\\{1,4}[nr]|<br ?/?>|&#(?:1[03]|x[AaDd]);`,
  // The seam between two string literals on one line, unless the second is a JSON key.
  String.raw`${QUOTE} {0,8}[,+.] {0,8}${QUOTE}(?!\w{1,64}${QUOTE}:)`,
  // The end of a string literal or a continued line, with whatever code follows it.
  String.raw`${QUOTE}.*|\\(?=\r?\n)`,
];
const ESCAPE = String.raw`\\{1,4}(?:[/t]|u[\da-fA-F]{4})`;
const IS_ESCAPE = new RegExp(`^${ESCAPE}$`);

/** A pattern for what stands before a marker, since a log or a comment puts the like before every line. */
function prefixPattern(text: string, { begin, close }: Region): string | undefined {
  // The BEGIN line is the second choice, since it often has more in front: a name, or a message.
  const marker = close ?? begin;
  const start = lineStartOf(text, marker);
  if (marker - start > LONGEST_PREFIX) return undefined;
  const prefix = text.slice(start, marker);
  if (prefix.trim() === "" || /[A-Za-z0-9=]$/.test(prefix)) return undefined;
  const shape = prefix
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\d+/g, "\\d+")
    .replace(/[ \t]+/g, "[ \\t]+");
  return String.raw`[ \t]*${shape}${/\s$/.test(prefix) ? String.raw`(?:[ \t]+|(?=\r?\n))` : ""}`;
}

/** Whether words are left in a body that `readProse` gave, so that any fault in it may be our own misreading. */
export const hasLeftovers = (body: string): boolean => /\S[ \t]+\S/.test(body) && !body.includes("Proc-Type:");

/** Includes the END marker of the block before, if the two touch. */
function startOf(text: string, { begin }: Region): number {
  const before = text.slice(Math.max(0, begin - LONGEST_MARKER), begin);
  return begin - (/-*END [A-Z0-9 ]+-+$|-*$/.exec(before)?.[0].length ?? 0);
}

/**
 * A block in Markdown, a comment, a log or source code, without what surrounds each of its lines.
 * What a program would make of that text is not known, so the layout of the result proves nothing.
 */
export function readProse(text: string, region: Region): MappedText {
  const prefixes = [prefixPattern(text, region), USUAL_PREFIX].filter((prefix) => prefix !== undefined);
  const lineBreak = String.raw`(?:\r\n?|\n)(?:${prefixes.join("|")})`;
  const tokens = new RegExp([ESCAPE, ...BREAKS, lineBreak].join("|"), "g");
  let lastBreakEnd = -1;
  return rewrite(text, span(startOf(text, region), region.end), tokens, (token, offset) => {
    if (IS_ESCAPE.test(token)) return unescaped(token);
    const continuesBreak = offset === lastBreakEnd;
    lastBreakEnd = offset + token.length;
    return continuesBreak ? "" : "\n";
  });
}
