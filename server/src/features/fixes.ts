import { t } from "@vscode/l10n";
import { applyEdits, type Edit } from "../base/edit";
import type { Finding, Fix } from "../base/finding";
import { span, type Span } from "../base/span";
import { marginAt } from "../embedding/host-edits";
import { analyse, subjectAt, type Analysis, type AnalysisOptions } from "../engine/analyse";
import { ignoreHereEdit } from "../engine/suppression";

// Mending a syntax error uncovers the faults behind it, one at a time.
const MOST_ROUNDS = 50;

export function ignoreHere(analysis: Analysis, finding: Finding): Fix {
  const fragment = subjectAt(analysis, finding.at.start)?.fragment;
  const margin = fragment ? marginAt(fragment, fragment.fromHost(finding.at.start) ?? 0) : "";
  return { title: t("Ignore {0} here", finding.rule), edits: [ignoreHereEdit(analysis.file.text, finding, margin)] };
}

const extentOf = (edits: readonly Edit[]): Span =>
  span(
    edits.reduce((least, { at }) => Math.min(least, at.start), Infinity),
    edits.reduce((most, { at }) => Math.max(most, at.end), 0),
  );

/** The safe fixes that can be applied together: those that stay clear of each other. */
function compatibleFixes(findings: readonly Finding[]): Fix[] {
  const safe = findings.flatMap(({ fix }) => (fix && !fix.needsReview ? [{ fix, extent: extentOf(fix.edits) }] : []));
  let done = -1;
  return safe
    .sort((a, b) => a.extent.start - b.extent.start)
    .flatMap(({ fix, extent }) => {
      if (extent.start <= done) return [];
      done = extent.end;
      return [fix];
    });
}

const readableSubjects = ({ subjects }: Analysis): number =>
  subjects.filter(({ format, model }) => format.isReadable(model)).length;

/** Applies every safe fix, and those that the fixes uncover. Nothing is written. */
export function fixAll(first: Analysis, options: AnalysisOptions): { analysis: Analysis; applied: number } {
  let analysis = first;
  let applied = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fixes = compatibleFixes(analysis.findings);
    if (fixes.length === 0) break;
    const text = applyEdits(
      analysis.file.text,
      fixes.flatMap((fix) => fix.edits),
    );
    const next = analyse({ ...analysis.file, text }, analysis.snapshot, options);
    // No fix should do this, but nobody looks at the result before it is written.
    if (readableSubjects(next) < readableSubjects(analysis)) break;
    analysis = next;
    applied += fixes.length;
  }
  return { analysis, applied };
}
