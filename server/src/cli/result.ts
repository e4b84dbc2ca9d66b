import type { Severity } from "../base/finding";
import { LineIndex } from "../base/lines";
import { faultId, repeatsAmong } from "../base/origins";
import type { Span } from "../base/span";
import { secretsOf, type Analysis } from "../engine/analyse";
import { excerptAt, type Excerpt } from "./excerpt";

/** Lines and columns count from 1, columns in UTF-16 code units. The end is exclusive. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface PlacedFinding extends Place {
  readonly severity: Severity;
  readonly rule: string;
  readonly message: string;
  readonly related: readonly (Place & { readonly message: string })[];
  /** `safe` if `--fix` applies it. Its edits stay out, as they may hold a secret. */
  readonly fix?: { readonly title: string; readonly safe: boolean };
  readonly excerpt: Excerpt;
  readonly id: string;
  readonly origin?: string;
}

/** What the reports need of one file. It holds no more of the file than masked excerpts. */
export interface FileResult {
  readonly file: string;
  readonly kinds: readonly string[];
  readonly findings: readonly PlacedFinding[];
}

export function resultOf(analysis: Analysis, display: (path: string) => string): FileResult {
  const { file, snapshot } = analysis;
  const indexes = new Map<string, LineIndex>();
  const placeOf = (path: string, at: Span): Place => {
    const lines =
      indexes.get(path) ?? new LineIndex(path === file.path ? file.text : (snapshot.file(path)?.text ?? ""));
    indexes.set(path, lines);
    const [start, end] = [lines.positionAt(at.start), lines.positionAt(at.end)];
    return {
      file: display(path),
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  };
  const secrets = analysis.findings.length > 0 ? secretsOf(analysis) : [];
  return {
    file: display(file.path),
    kinds: [...new Set(analysis.subjects.map(({ format }) => format.kind))],
    findings: analysis.findings.map(({ at, severity, rule, message, related, fix, origin }) => ({
      ...placeOf(file.path, at),
      severity,
      rule,
      message,
      related: related.map((other) => ({ ...placeOf(other.path, other.at), message: other.message })),
      fix: fix && { title: fix.title, safe: !fix.needsReview },
      excerpt: excerptAt(file.text, at, secrets),
      id: faultId(rule, file.path, at.start),
      origin,
    })),
  };
}

/** A fault that shows in several of the files is reported in one. */
export function withoutRepeats(results: readonly FileResult[]): FileResult[] {
  const repeats = repeatsAmong(
    results.flatMap(({ findings }) => findings),
    ({ id }) => id,
  );
  return results.map((result) => ({ ...result, findings: result.findings.filter((finding) => !repeats.has(finding)) }));
}
