import { span, type Span } from "../../base/span";
import type { Keyword } from "./fault";

/** `-----BEGIN LABEL-----` or `-----END LABEL-----`, or a recognisable attempt at one, anywhere in a line. */
export interface Marker {
  readonly keyword: Keyword;
  readonly label: string;
  readonly at: Span;
  readonly wellFormed: boolean;
}

// Word processors turn runs of hyphens into these.
const DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212";
const MOST_DASHES = 20;
const MARKER = new RegExp(
  `(?<=[${DASHES}])(BEGIN|END)[ \u00a0]((?:[^${DASHES}\r\n\\\\"']|-(?=\\w)){0,64})([${DASHES}]{0,${MOST_DASHES}})`,
  "g",
);
// Without this, every "--BEGIN TRANSACTION" comment would be a damaged block.
const USUAL_LABEL = /^[A-Z0-9 ]*(?:CERTIFICATE|REQUEST|KEY|PARAMETERS|CRL|PKCS7) *$/;

export const isDash = (char: string | undefined): boolean => char !== undefined && DASHES.includes(char);

export const markerText = (keyword: Keyword, label: string): string => `-----${keyword} ${label}-----`;

export function findMarkers(text: string): Marker[] {
  const markers: Marker[] = [];
  for (const match of text.matchAll(MARKER)) {
    const [whole, word, label = "", dashes = ""] = match;
    const keyword = word === "BEGIN" ? "BEGIN" : "END";
    const earliest = Math.max(markers.at(-1)?.at.end ?? 0, match.index - MOST_DASHES);
    let start = match.index;
    while (start > earliest && isDash(text[start - 1])) start--;
    let end = match.index + whole.length;
    // Two markers that touch share one run of dashes.
    if (text.startsWith("BEGIN ", end) || text.startsWith("END ", end)) end -= dashes.length >> 1;
    const wellFormed = text.slice(start, end) === markerText(keyword, label);
    if (!wellFormed && !USUAL_LABEL.test(label)) continue;
    markers.push({ keyword, label: wellFormed ? label : label.trim(), at: span(start, end), wellFormed });
  }
  return markers;
}
