import type { Edit } from "../base/edit";
import { lineAround, lineBreakOf } from "../base/lines";
import { overlapsAny, span } from "../base/span";
import type { Fragment } from "./fragment";

/** What the host writes in front of the fragment's line at `offset`, such as the tabs of a `<<-` here-document. */
export function marginAt(fragment: Fragment, offset: number): string {
  const lineStart = lineAround(fragment.text, offset).start;
  const inHost = fragment.toHost(span(lineStart, lineStart)).start;
  return fragment.file.text.slice(lineAround(fragment.file.text, inHost).start, inHost);
}

/**
 * Restates edits of a fragment, written with `\n`, as edits of its file, in that file's line breaks, margin and escapes.
 * Undefined if one of them would destroy something that the host fills in.
 */
export function editsInHost(fragment: Fragment, edits: readonly Edit[]): Edit[] | undefined {
  if (edits.some((edit) => overlapsAny(fragment.holes, edit.at))) return undefined;
  return edits.map(({ at, text }) => {
    const escaped = fragment.escape(text);
    const newLine = text.includes("\n") ? lineBreakOf(fragment.file.text) + marginAt(fragment, at.start) : "";
    return { at: fragment.toHost(at), text: escaped.split("\n").join(newLine) };
  });
}
