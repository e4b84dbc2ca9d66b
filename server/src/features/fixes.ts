import { t } from "@vscode/l10n";
import { applyEdits, type Edit } from "../base/edit";
import type { Finding, Fix } from "../base/finding";
import { lineAround } from "../base/lines";
import { span, type Span } from "../base/span";
import { marginAt } from "../embedding/host-edits";
import { hostKindOf } from "../embedding/pem-host";
import { analyse, subjectAt, type Analysis, type AnalysisOptions } from "../engine/analyse";
import { ignoreHereEdit } from "../engine/suppression";

// Mending a syntax error uncovers the faults behind it, one at a time.
const MOST_ROUNDS = 50;

/** Whether a comment can stand above the finding. JSON has none, and in a YAML block it would become a part of the value. */
export function canIgnoreHere({ file, subjects }: Analysis, finding: Finding): boolean {
  const isGuests = subjects.some(({ format }) => format.isGuest && format.rules.some(({ id }) => id === finding.rule));
  if (!isGuests || finding.origin !== undefined) return true;
  const before = file.text.slice(lineAround(file.text, finding.at.start).start, finding.at.start);
  if (hostKindOf(file.path, file.text) === "pem")
    return file.text.startsWith("-----BEGIN", finding.at.start - before.length);
  return /^[ -]*[\w./-]+: /.test(before);
}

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
