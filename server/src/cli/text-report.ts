import { t } from "@vscode/l10n";
import stringWidth from "string-width";
import type { Severity } from "../base/finding";
import { printable } from "../base/foreign-text";
import { severityName } from "../features/explain";
import { painter, type Paint } from "./colour";
import type { FileResult, Place, PlacedFinding, UnreadFile } from "./result";

export const location = ({ file, line, column }: Place): string => `${printable(file)}:${line}:${column}`;

function sourceLines({ severity, excerpt, line }: PlacedFinding, margin: string, paint: Paint): string[] {
  if (!excerpt) return [];
  const carets = "^".repeat(Math.max(1, stringWidth(excerpt.marked)));
  return [
    `${paint("faint", `  ${line} |`)} ${excerpt.before}${excerpt.marked}${excerpt.after}`,
    `${paint("faint", `${margin} |`)} ${" ".repeat(stringWidth(excerpt.before))}${paint(severity, carets)}`,
  ];
}

function findingLines(finding: PlacedFinding, paint: Paint): string[] {
  const { severity, fix } = finding;
  const margin = " ".repeat(String(finding.line).length + 2);
  const notes = [
    ...finding.related.map((other) => `${location(other)}: ${other.message}`),
    ...(fix ? [fix.safe ? t("fix: {0}", fix.title) : t("suggestion: {0}", fix.title)] : []),
  ];
  return [
    `${paint("strong", location(finding))}: ${paint(severity, severityName(severity))}: ${finding.message} ${paint("faint", `[${finding.rule}]`)}`,
    ...sourceLines(finding, margin, paint),
    ...notes.map((note) => `${paint("faint", `${margin} =`)} ${note}`),
    "",
  ];
}

function summaryLines(results: readonly FileResult[], findings: readonly PlacedFinding[]): string[] {
  const templates = results
    .filter(({ isHiddenByTemplate }) => isHiddenByTemplate)
    .map(({ file }) =>
      t(
        "{0}: a template decides what it holds, so little or nothing was checked. Check the file that it produces.",
        printable(file),
      ),
    );
  if (findings.length === 0) {
    return templates.length === 0
      ? [t("No findings. Files checked: {0}.", results.length)]
      : [
          ...templates,
          t(
            "No findings in what could be read. Files fully checked: {0} of {1}.",
            results.length - templates.length,
            results.length,
          ),
        ];
  }
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const fixable = results
    .flatMap((result) => (result.isLossy ? [] : result.findings))
    .filter(({ fix }) => fix?.safe).length;
  return [
    ...templates,
    t(
      "Errors: {0}, warnings: {1}, notes: {2}. Files checked: {3}.",
      count("error"),
      count("warning"),
      count("info"),
      results.length,
    ),
    fixable > 0
      ? t("--fix repairs {0} of them. rke-doctor explain RULE says more about a rule.", fixable)
      : t("rke-doctor explain RULE says more about a rule."),
  ];
}

export function textReport(results: readonly FileResult[], unread: readonly UnreadFile[], usesColour: boolean): string {
  if (results.length === 0)
    return `${unread.length > 0 ? t("No file was checked.") : t("No file that RKE Doctor knows was found.")}\n`;
  const paint = painter(usesColour);
  const findings = results.flatMap((result) => result.findings);
  return [...findings.flatMap((finding) => findingLines(finding, paint)), ...summaryLines(results, findings), ""].join(
    "\n",
  );
}
