/** A range of UTF-16 offsets in one text. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const span = (start: number, end: number): Span => ({ start, end });

/** Includes the end, since a cursor just after a word is still on it. */
export const touches = (range: Span, offset: number): boolean => range.start <= offset && offset <= range.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const textAt = (text: string, range: Span): string => text.slice(range.start, range.end);

/** The index of the last item whose position is at or before `offset`, or -1. The items must be sorted. */
export function lastAtOrBefore<T>(items: ArrayLike<T>, offset: number, positionOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positionOf(items[middle] as T) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Whether `range` overlaps any of `sorted`, which must not overlap each other. */
export function overlapsAny(sorted: readonly Span[], range: Span): boolean {
  const candidate = sorted[lastAtOrBefore(sorted, range.end - 1, (item) => item.start)];
  return candidate !== undefined && overlaps(candidate, range);
}

/** Sorts spans and joins those that overlap or touch. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const next of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && next.start <= last.end) merged[merged.length - 1] = span(last.start, Math.max(last.end, next.end));
    else merged.push(next);
  }
  return merged;
}
