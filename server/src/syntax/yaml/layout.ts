import { lineAround, nextLineStart } from "../../base/lines";
import { span, type Span } from "../../base/span";

/**
 * What go-yaml's scanner sees where it parts ways with js-yaml: it allows any indentation inside brackets
 * and quotes, and no tab where a key could start.
 */
export interface Layout {
  /** The outermost bracketed collections and quoted scalars. */
  readonly enclosed: Span[];
  /** Comments inside those, or glued to their end. */
  readonly comments: Span[];
  /** White space with a tab that go-yaml refuses. */
  readonly tabs: Span[];
  /** The bracket or quote that nothing closes. */
  unclosed?: number;
}

const BLANKS = /[ \t]*/y;
const INDICATOR = /[-?:](?=\s|$)/y;
const PROPERTY = /[&*][\w-]*|!\S*/y;
const PLAIN_END = /:(?=[ \t\r\n]|$)|[ \t]#|[\r\n]|$/g;
const QUOTED = /'(?:[^']|'')*'|"(?:[^"\\]|\\[^])*"/y;
const PLAIN_IN_FLOW = /(?:[^\s,[\]{}:]|:(?!\s)|[ \t]+(?=[^\s#]))+/y;

function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

class LayoutScanner {
  readonly layout: Layout = { enclosed: [], comments: [], tabs: [] };
  /** The column of the key or dash that the next value belongs to. */
  private owner = -1;

  constructor(private readonly text: string) {}

  /** Returns the start of the next line that is not part of a value begun on this one. */
  scanLine(lineStart: number): number {
    const { text } = this;
    let at = this.skipBlanks(lineStart, true);
    let nodeStart = at;
    while (at < text.length && !"\r\n#".includes(text.charAt(at))) {
      const char = text.charAt(at);
      if (endOf(INDICATOR, text, at) !== undefined) {
        this.owner = (char === ":" ? nodeStart : at) - lineStart;
        at = nodeStart = this.skipBlanks(at + 1, at === nodeStart);
      } else if ("&*!".includes(char)) {
        at = this.skipBlanks(endOf(PROPERTY, text, at) ?? at + 1, false);
      } else if ("|>".includes(char)) {
        return this.skipBlockScalar(at);
      } else if (`"'[{`.includes(char)) {
        at = this.skipBlanks(this.skipEnclosed(at), false);
      } else {
        PLAIN_END.lastIndex = at;
        at = PLAIN_END.exec(text)?.index ?? text.length;
        if (text[at] === ":") continue;
        return /[ \t]/.test(text.charAt(at)) ? nextLineStart(text, at) : this.skipContinuation(at);
      }
    }
    return nextLineStart(text, at);
  }

  private skipBlanks(from: number, keyMayStart: boolean): number {
    const end = endOf(BLANKS, this.text, from) ?? from;
    if (keyMayStart && this.text.slice(from, end).includes("\t")) this.layout.tabs.push(span(from, end));
    return end;
  }

  private lineAt(start: number): { spaces: number; rest: string } {
    const line = this.text.slice(start, lineAround(this.text, start).end);
    const rest = line.replace(/^ +/, "");
    return { spaces: line.length - rest.length, rest };
  }

  private skipContinuation(from: number): number {
    let start = nextLineStart(this.text, from);
    while (start < this.text.length) {
      const { spaces, rest } = this.lineAt(start);
      if (rest !== "" && spaces <= this.owner) break;
      start = nextLineStart(this.text, start);
      if (/(?:^|\s)#/.test(rest)) break;
    }
    return start;
  }

  private skipBlockScalar(header: number): number {
    const stated = /^.[-+]?([1-9])/.exec(this.text.slice(header, header + 3))?.[1];
    let indent = stated === undefined ? undefined : Math.max(this.owner, 0) + Number(stated);
    let start = nextLineStart(this.text, header);
    while (start < this.text.length) {
      const { spaces, rest } = this.lineAt(start);
      if (rest !== "") {
        if (indent === undefined && rest.startsWith("\t")) break;
        indent ??= Math.max(spaces, this.owner + 1);
        if (spaces < indent) break;
      }
      start = nextLineStart(this.text, start);
    }
    return start;
  }

  private skipEnclosed(start: number): number {
    const { text, layout } = this;
    const open: number[] = [];
    let at = start;
    do {
      const char = text.charAt(at);
      if (char === '"' || char === "'") {
        const end = endOf(QUOTED, text, at);
        if (end === undefined) open.push(at);
        at = end ?? text.length;
      } else if (char === "#") at = this.skipComment(at);
      else if (char === "[" || char === "{") open.push(at++);
      else if (char === "]" || char === "}") {
        open.pop();
        at++;
      } else if (/[\s,:]/.test(char)) at++;
      else at = endOf("&!".includes(char) ? PROPERTY : PLAIN_IN_FLOW, text, at) ?? at + 1;
    } while (open.length > 0 && at < text.length);
    if (open.length > 0) layout.unclosed = open.at(-1);
    else layout.enclosed.push(span(start, at));
    return text[at] === "#" ? this.skipComment(at) : at;
  }

  private skipComment(start: number): number {
    const { end } = lineAround(this.text, start);
    this.layout.comments.push(span(start, end));
    return end;
  }
}

export function scanLayout(text: string): Layout {
  const scanner = new LayoutScanner(text);
  let at = text.startsWith("\ufeff") ? 1 : 0;
  while (at < text.length) at = scanner.scanLine(at);
  return scanner.layout;
}
