import { t } from "@vscode/l10n";
import { CodeActionKind, type CodeAction, type CodeActionParams } from "vscode-languageserver";
import { replace, type Edit } from "../base/edit";
import type { Finding, Fix } from "../base/finding";
import { span } from "../base/span";
import { EXPLAIN_COMMAND } from "../common/protocol";
import type { AnalysisOptions } from "../engine/analyse";
import { canIgnoreHere, fixAll, ignoreHere } from "../features/fixes";
import { diagnosticOf, workspaceEditOf } from "./convert";
import type { Checked } from "./session";

export const FIX_ALL_KIND = `${CodeActionKind.SourceFixAll}.rkeDoctor`;

/** One edit from the first changed line to the last, which leaves the cursor and folding elsewhere alone. */
function difference(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  head = head === 0 ? 0 : before.lastIndexOf("\n", head - 1) + 1;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (tail > 0 && before.at(-1 - tail) !== "\n") tail--;
  return replace(span(head, before.length - tail), after.slice(head, after.length - tail));
}

function fixAllAction(checked: Checked, options: AnalysisOptions): CodeAction[] {
  const { analysis, applied } = fixAll(checked.analysis, options);
  if (applied === 0) return [];
  const edit = workspaceEditOf(checked, [difference(checked.analysis.file.text, analysis.file.text)]);
  return [{ title: t("Apply all safe fixes of RKE Doctor"), kind: FIX_ALL_KIND, edit }];
}

function quickFixes(checked: Checked, findings: readonly Finding[]): CodeAction[] {
  const base = (finding: Finding): Omit<CodeAction, "title"> => ({
    kind: CodeActionKind.QuickFix,
    diagnostics: [diagnosticOf(checked, finding)],
  });
  const editing = (finding: Finding, fix: Fix): CodeAction => ({
    ...base(finding),
    title: fix.title,
    edit: workspaceEditOf(checked, fix.edits),
  });
  const explaining = (finding: Finding): CodeAction => {
    const title = t("Explain {0}", finding.rule);
    return { ...base(finding), title, command: { title, command: EXPLAIN_COMMAND, arguments: [finding.rule] } };
  };
  const onePerRule = findings.filter(
    (finding, index) => findings.findIndex(({ rule }) => rule === finding.rule) === index,
  );
  return [
    ...findings.flatMap((finding) =>
      finding.fix ? [{ ...editing(finding, finding.fix), isPreferred: !finding.fix.needsReview }] : [],
    ),
    ...onePerRule.flatMap((finding) => [
      ...(canIgnoreHere(checked.analysis, finding) ? [editing(finding, ignoreHere(checked.analysis, finding))] : []),
      explaining(finding),
    ]),
  ];
}

export function codeActions(
  checked: Checked,
  { range, context }: CodeActionParams,
  options: AnalysisOptions,
): CodeAction[] {
  const isAskedFor = (kind: string): boolean =>
    context.only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? false;
  if (checked.analysis.findings.length === 0) return [];
  if (isAskedFor(FIX_ALL_KIND)) return fixAllAction(checked, options);
  if (context.only && !isAskedFor(CodeActionKind.QuickFix)) return [];
  const [start, end] = [checked.lines().offsetAt(range.start), checked.lines().offsetAt(range.end)];
  return quickFixes(
    checked,
    checked.analysis.findings.filter(({ at }) => at.start <= end && start <= at.end),
  );
}
