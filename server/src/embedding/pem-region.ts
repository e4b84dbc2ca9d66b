import { LIMITS } from "../base/limits";
import { MappedTextBuilder, type MappedText } from "../base/source-map";
import { span, textAt, type Span } from "../base/span";
import { isDash } from "../syntax/pem/markers";

/** One block as the host has it, and a margin on each side. Only this is read, however large the bundle. */
export interface Region extends Span {
  /** The first dash of the BEGIN marker. */
  readonly begin: number;
  /** The first dash of the END marker. */
  readonly close: number | undefined;
}

const MARGIN = 256;
const MARKER_DASHES = 5;
// The label is left out, since a YAML emitter may break the line before it.
const KEYWORD = /[-\u2010-\u2015\u2212](BEGIN|END)\b/;

function firstDashBefore(text: string, keyword: number): number {
  let start = keyword;
  while (keyword - start < MARKER_DASHES && isDash(text[start - 1])) start--;
  return start;
}

function lastBeginKeyword(text: string, offset: number): number | undefined {
  const origin = Math.max(0, offset - LIMITS.pemBlockLength);
  const before = text.slice(origin, offset + MARKER_DASHES + "BEGIN".length);
  for (let at = before.lastIndexOf("BEGIN"); at > 0; at = before.lastIndexOf("BEGIN", at - 1)) {
    if (isDash(before[at - 1]) && firstDashBefore(text, origin + at) <= offset) return origin + at;
  }
  return undefined;
}

/** The region of the last block that begins at or before `offset`. */
export function regionBefore(text: string, offset: number): Region | undefined {
  const keyword = lastBeginKeyword(text, offset);
  if (keyword === undefined) return undefined;
  const next = KEYWORD.exec(text.slice(keyword, keyword + LIMITS.pemBlockLength));
  const stop = keyword + (next ? next.index + 1 : LIMITS.pemBlockLength);
  const begin = firstDashBefore(text, keyword);
  return {
    ...span(Math.max(0, begin - MARGIN), Math.min(text.length, stop + MARGIN)),
    begin,
    close: next?.[1] === "END" ? firstDashBefore(text, stop) : undefined,
  };
}

/** Whether the block goes on past what is read, so that its END may well be there. */
export const isOverlong = ({ begin, close, end }: Region): boolean =>
  close === undefined && end - begin > LIMITS.pemBlockLength;

export const lineStartOf = (text: string, offset: number): number =>
  offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;

/** Whether a value that starts at `offset` is PEM itself, and not a script or a document with PEM somewhere in it. */
export const opensWithMarker = (text: string, offset: number): boolean =>
  /^(?:\s|\\[nr])*[-\u2010-\u2015\u2212]+BEGIN\b/.test(text.slice(offset, offset + MARGIN));

/** The part of a region that lies in a value starting at `start`. */
export const from = (start: number, region: Span): Span => span(Math.max(start, region.start), region.end);

export const verbatim = (text: string, at: Span): MappedText =>
  new MappedTextBuilder(text).copy(at.start, at.end).build();

/** Copies a stretch of text, putting what `meaningOf` says for each token. It ends where that is undefined. */
export function rewrite(
  text: string,
  at: Span,
  tokens: RegExp,
  meaningOf: (token: string, offset: number) => string | undefined,
): MappedText {
  const builder = new MappedTextBuilder(text);
  let done = at.start;
  for (const match of textAt(text, at).matchAll(tokens)) {
    const start = at.start + match.index;
    const meaning = meaningOf(match[0], start);
    builder.copy(done, start);
    if (meaning === undefined) return builder.build();
    done = start + match[0].length;
    builder.decode(start, done, meaning);
  }
  return builder.copy(done, at.end).build();
}
