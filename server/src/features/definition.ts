import type { Span } from "../base/span";
import { issuerAt } from "../domains/certificates/navigation";
import type { Analysis } from "../engine/analyse";
import { subjectAt } from "../engine/queries";

/** Where the thing at an offset of the file is defined, as a span of the file at `path`. */
export function definition(analysis: Analysis, offset: number): { path: string; at: Span } | undefined {
  const issuer = issuerAt(analysis.file, offset, analysis.snapshot);
  if (issuer) return { path: issuer.in.file.path, at: issuer.at };
  const subject = subjectAt(analysis, offset);
  const inner = subject?.fragment.fromHost(offset);
  const place = inner === undefined ? undefined : subject?.format.definition?.(subject.model, inner);
  const fragment = place?.in ?? subject?.fragment;
  return place && fragment && { path: fragment.file.path, at: fragment.toHost(place.at) };
}
