import { span, type Span } from "./span";

export interface Edit {
  readonly at: Span;
  readonly text: string;
}

export const replace = (at: Span, text: string): Edit => ({ at, text });
export const insert = (offset: number, text: string): Edit => ({ at: span(offset, offset), text });
export const remove = (at: Span): Edit => ({ at, text: "" });

/** The edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.at.start - b.at.start || a.at.end - b.at.end)) {
    result += text.slice(done, edit.at.start) + edit.text;
    done = edit.at.end;
  }
  return result + text.slice(done);
}
