import { mergeSpans, type Span } from "../base/span";
import { depthOf } from "../embedding/fragment";
import type { Analysis, Subject } from "./analyse";

/** The parts of the file that must never be shown, in order. */
export function secretsOf({ subjects }: Analysis): Span[] {
  return mergeSpans(
    subjects.flatMap(({ fragment, format, model }) => (format.secrets?.(model) ?? []).map((at) => fragment.toHost(at))),
  );
}

/** The innermost one. */
export const subjectAt = ({ subjects }: Analysis, offset: number): Subject | undefined =>
  subjects
    .filter(({ fragment, format }) => !format.isGuest && fragment.fromHost(offset) !== undefined)
    .sort((a, b) => depthOf(b.fragment) - depthOf(a.fragment))[0];
