import { printable } from "../base/foreign-text";
import { lineAround } from "../base/lines";
import { MASK, secretsInLine } from "../base/secrets";
import { mergeSpans, overlaps, span, textAt, type Span } from "../base/span";

/** A source line cut at a finding's mark, without secrets and safe to print. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

const MOST_CONTEXT = 100;

export function excerptAt(text: string, at: Span, knownSecrets: readonly Span[]): Excerpt {
  const line = lineAround(text, at.start);
  const guessed = secretsInLine(textAt(text, line)).map(({ start, end }) => span(line.start + start, line.start + end));
  const secrets = mergeSpans([...knownSecrets.filter((secret) => overlaps(secret, line)), ...guessed]);
  // A mark inside a secret covers all of it, or the carets would give away its shape.
  const touched = secrets.filter((secret) => overlaps(secret, span(at.start, Math.max(at.end, at.start + 1))));
  const start = Math.max(line.start, Math.min(at.start, touched[0]?.start ?? Infinity));
  const end = Math.min(line.end, Math.max(at.end, touched.at(-1)?.end ?? 0));

  const show = (part: Span): string => {
    let shown = "";
    let done = part.start;
    for (const secret of secrets.filter((candidate) => overlaps(candidate, part))) {
      shown += text.slice(done, Math.max(done, secret.start)) + MASK;
      done = Math.min(secret.end, part.end);
    }
    return printable((shown + text.slice(done, part.end)).replaceAll("\t", "    "));
  };
  const clipEnd = (part: string): string =>
    part.length > MOST_CONTEXT ? `${Array.from(part).slice(0, MOST_CONTEXT).join("")}…` : part;
  const before = show(span(line.start, start));
  return {
    before: before.length > MOST_CONTEXT ? `…${Array.from(before).slice(-MOST_CONTEXT).join("")}` : before,
    marked: clipEnd(show(span(start, end))),
    after: clipEnd(show(span(end, line.end))),
  };
}
