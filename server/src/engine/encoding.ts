import { t } from "@vscode/l10n";
import { lineAround } from "../base/lines";
import { isShellScript } from "../common/file-names";
import type { SourceFile } from "../embedding/fragment";
import type { Format } from "../workspace/domain";
import type { Report, RuleInfo } from "../workspace/rule";

/** For the formats that have no rule of their own about it. */
export const wrongEncoding: RuleInfo = {
  id: "doctor/encoding",
  severity: "error",
  title: () => t("A file in an encoding that its reader cannot take"),
  why: () =>
    t(
      "A shell and systemd read no UTF-16, which is what > writes in Windows PowerShell. A YAML reader takes it only with a byte order mark, and most refuse GBK even in a comment.",
    ),
  remedy: () => t("Save the file as UTF-8."),
};

/** `formats` are those that took the whole file. */
export function encodingReport(
  { path, text, encoding, invalidAt }: SourceFile,
  formats: readonly Format[],
): Report | undefined {
  const needs = new Set(formats.map((format) => format.encodings));
  const isWide = encoding.startsWith("utf-16");
  if (isWide && (needs.has("no-utf-16") || isShellScript(path, text))) {
    const message = t("The file is saved as UTF-16, which neither a shell nor systemd can read. Save it as UTF-8.");
    return { at: lineAround(text, 0), message };
  }
  if (invalidAt === undefined || !(needs.has("unicode") || (isWide && needs.has("no-broken-utf-16")))) return undefined;
  return {
    at: { start: invalidAt, end: invalidAt + 1 },
    message: isWide
      ? t(
          "The file is UTF-16 without its byte order mark, or ends in half a character, so it is refused. Save it as UTF-8.",
        )
      : t(
          "The file is not saved as UTF-8 (GBK, perhaps), so it is refused, even if this is a comment. Save it as UTF-8.",
        ),
  };
}
