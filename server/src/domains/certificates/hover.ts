import { t } from "@vscode/l10n";
import { markdownText } from "../../base/foreign-text";
import type { Span } from "../../base/span";
import { pemAt, type EmbeddedPem, type HostFile } from "../../embedding/pem";
import { contentOf, kindOfLabel } from "./content";
import { describeDamage } from "./damage";
import { factsOf } from "./facts";

const LINE_BREAK = "  \n";

function notesOn({ label, faults, hasBlankLines }: EmbeddedPem): string[] {
  if (faults.length > 0) return [];
  if (label === undefined) return [t("This is base64 of DER. A program that wants PEM does not take it.")];
  return hasBlankLines ? [t("The block has blank lines in it. Go reads it, but OpenSSL does not.")] : [];
}

/** Decodes the certificate, request or key under a cursor, and says what is damaged in it. */
export function certificateHover(
  file: HostFile,
  offset: number,
  now: Date,
): { markdown: string; at: Span } | undefined {
  const pem = pemAt(file, offset);
  if (!pem || (pem.label !== undefined && !kindOfLabel(pem.label))) return undefined;
  const content = contentOf(pem);
  // With no label to promise anything, base64 that does not decode is just something else.
  if (!content && pem.label === undefined) return undefined;
  const paragraphs = [
    describeDamage(pem, content, file.text).map((sentence) => `⚠ **${t("Damaged:")}** ${markdownText(sentence)}`),
    content ? factsOf(content, now) : [],
    notesOn(pem).map(markdownText),
  ];
  const markdown = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join(LINE_BREAK))
    .join("\n\n");
  return { markdown, at: pem.at };
}
