import { lastAtOrBefore, span, type Span } from "./span";

/** Counts from 0, in UTF-16 code units, as the Language Server Protocol does. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** The one converter between offsets and positions. */
export class LineIndex {
  /** Outside the heap, which a file of nothing but line breaks would fill. */
  private readonly starts: Uint32Array;

  constructor(readonly text: string) {
    const lineBreak = /\r\n?|\n/g;
    let starts = new Uint32Array(16);
    let count = 1;
    while (lineBreak.test(text)) {
      if (count === starts.length) {
        const full = starts;
        (starts = new Uint32Array(2 * count)).set(full);
      }
      starts[count++] = lineBreak.lastIndex;
    }
    this.starts = starts.subarray(0, count);
  }

  get count(): number {
    return this.starts.length;
  }

  positionAt(offset: number): Position {
    const clamped = Math.max(0, Math.min(offset, this.text.length));
    const line = lastAtOrBefore(this.starts, clamped, (start) => start);
    return { line, character: clamped - this.spanOf(line).start };
  }

  offsetAt({ line, character }: Position): number {
    const { start, end } = this.spanOf(line);
    return Math.min(start + character, end);
  }

  /** A line without its line break. */
  spanOf(line: number): Span {
    const start = this.starts[line] ?? this.text.length;
    const next = this.starts[line + 1];
    if (next === undefined) return span(start, this.text.length);
    return span(start, next - (this.text.startsWith("\r\n", next - 2) ? 2 : 1));
  }
}

const isBreak = (char: string | undefined): boolean => char === "\n" || char === "\r";

/** The line around an offset, without its line break. */
export function lineAround(text: string, offset: number): Span {
  let start = Math.min(offset, text.length);
  let end = start;
  while (start > 0 && !isBreak(text[start - 1])) start--;
  while (end < text.length && !isBreak(text[end])) end++;
  return span(start, end);
}

/** Where the line after the one around `offset` starts, or the end of the text. */
export function nextLineStart(text: string, offset: number): number {
  const { end } = lineAround(text, offset);
  return Math.min(text.length, end + (text.startsWith("\r\n", end) ? 2 : 1));
}

export const columnOf = (text: string, offset: number): number => offset - lineAround(text, offset).start;

export const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
