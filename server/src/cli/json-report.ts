import type { FileResult } from "./result";

export function jsonReport(results: readonly FileResult[]): string {
  const files = results.flatMap(({ file, kinds }) => kinds.map((kind) => ({ file, kind })));
  const findings = results.flatMap((result) =>
    result.findings.map((finding) => ({ ...finding, excerpt: undefined, id: undefined, origin: undefined })),
  );
  return `${JSON.stringify({ files, findings }, undefined, 2)}\n`;
}
