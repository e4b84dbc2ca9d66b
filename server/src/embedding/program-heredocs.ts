import { LIMITS } from "../base/limits";
import { lineAround, nextLineStart } from "../base/lines";
import { lastAtOrBefore, span, textAt, type Span } from "../base/span";

/** What the here-documents of Terraform and Ruby have in common. */

export interface ProgramHeredoc {
  readonly opener: RegExpExecArray;
  /** Its line up to the `<<`. */
  readonly before: string;
  readonly body: Span;
}

/** `pattern` is global, and has the groups `name` and, where the closing line may be indented, `indented`. */
export function* heredocsIn(text: string, pattern: RegExp, mayAlwaysIndent: boolean): Iterable<ProgramHeredoc> {
  let done = 0;
  for (const opener of text.matchAll(pattern)) {
    if (opener.index < done) continue;
    const before = text.slice(lineAround(text, opener.index).start, opener.index);
    if (/^\s*(?:#|\/\/)/.test(before)) continue;
    const { name = "", indented } = opener.groups ?? {};
    const closing = new RegExp(`^${indented || mayAlwaysIndent ? "[ \\t]*" : ""}${name}[ \\t]*$`, "gm");
    const start = (closing.lastIndex = nextLineStart(text, opener.index));
    const end = closing.exec(text)?.index;
    // One that is never closed swallows the rest of the file.
    if (end === undefined) return;
    done = end;
    yield { opener, before, body: span(start, end) };
  }
}

/** The end of the braces that open at `open`. An interpolation may hold others, in strings too. */
export function endOfBraces(text: string, open: number, limit: number): number {
  let depth = 0;
  for (let at = open; at < Math.min(limit, open + LIMITS.expansionLength); at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return limit;
}

/** The lines of a block, by the indentation of one of them. `skipped` are the bodies of here-documents, in order. */
export function linesBeside(text: string, offset: number, skipped: readonly Span[]): string[] {
  const indentOf = (line: Span): number => textAt(text, line).search(/\S/);
  const own = lineAround(text, offset);
  const lines: string[] = [];
  for (const step of [-1, 1]) {
    let line = own;
    for (let count = 0; count < 50; count++) {
      const next =
        step < 0 ? line.start - (text.startsWith("\r\n", line.start - 2) ? 2 : 1) : nextLineStart(text, line.end);
      if (next < 0 || next >= text.length) break;
      const last = skipped[lastAtOrBefore(skipped, next, ({ start }) => start)];
      const body = last && next <= lineAround(text, last.end).end ? last : undefined;
      line = lineAround(text, body ? (step < 0 ? body.start : body.end) : next);
      if (body || indentOf(line) < 0) continue;
      if (indentOf(line) < indentOf(own)) break;
      if (indentOf(line) === indentOf(own)) lines.push(textAt(text, line));
    }
  }
  return lines;
}
