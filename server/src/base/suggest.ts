import { distance } from "fastest-levenshtein";

/** A name without what spelling conventions differ in: letter case, `-`, `_` and spaces. */
export const foldName = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, "");

export function isOneSwapApart(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** The one candidate that `written` most likely misspells. A tie gives none, since a wrong guess misleads. */
export function closestName(written: string, candidates: Iterable<string>): string | undefined {
  const folded = foldName(written.normalize("NFKC"));
  const allowed = folded.length < 3 ? 0 : folded.length < 7 ? 1 : folded.length < 16 ? 2 : 3;
  let best: string | undefined;
  let bestDistance = allowed + 1;
  for (const candidate of candidates) {
    const other = foldName(candidate);
    if (Math.abs(other.length - folded.length) > allowed) continue;
    const steps = other === folded ? 0 : isOneSwapApart(folded, other) ? 1 : distance(folded, other);
    if (steps < bestDistance) [best, bestDistance] = [candidate, steps];
    else if (steps === bestDistance) best = undefined;
  }
  return best;
}
