import { t } from "@vscode/l10n";
import stringWidth from "string-width";
import type { Severity } from "../base/finding";
import { printable } from "../base/foreign-text";
import { severityName } from "../features/explain";
import { painter, type Paint } from "./colour";
import type { FileResult, Place, PlacedFinding } from "./result";

const location = ({ file, line, column }: Place): string => `${printable(file)}:${line}:${column}`;

function findingLines(finding: PlacedFinding, paint: Paint): string[] {
  const { severity, excerpt, fix } = finding;
  const margin = " ".repeat(String(finding.line).length + 2);
  const carets = "^".repeat(Math.max(1, stringWidth(excerpt.marked)));
  const notes = [
    ...finding.related.map((other) => `${location(other)}: ${other.message}`),
    ...(fix ? [fix.safe ? t("fix: {0}", fix.title) : t("suggestion: {0}", fix.title)] : []),
  ];
  return [
    `${paint("strong", location(finding))}: ${paint(severity, severityName(severity))}: ${finding.message} ${paint("faint", `[${finding.rule}]`)}`,
    `${paint("faint", `  ${finding.line} |`)} ${excerpt.before}${excerpt.marked}${excerpt.after}`,
    `${paint("faint", `${margin} |`)} ${" ".repeat(stringWidth(excerpt.before))}${paint(severity, carets)}`,
    ...notes.map((note) => `${paint("faint", `${margin} =`)} ${note}`),
    "",
  ];
}

function summaryLines(results: readonly FileResult[], findings: readonly PlacedFinding[]): string[] {
  if (results.length === 0) return [t("No file that RKE Doctor knows was found.")];
  if (findings.length === 0) return [t("No findings. Files checked: {0}.", results.length)];
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const fixable = findings.filter(({ fix }) => fix?.safe).length;
  return [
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

export function textReport(results: readonly FileResult[], usesColour: boolean): string {
  const paint = painter(usesColour);
  const findings = results.flatMap((result) => result.findings);
  return [...findings.flatMap((finding) => findingLines(finding, paint)), ...summaryLines(results, findings), ""].join(
    "\n",
  );
}
