import { overlapsAny, span, textAt, type Span } from "../base/span";
import { matchAt } from "../syntax/shell/paste";
import type { Contents, Embedded } from "./contents";
import type { Fragment } from "./fragment";
import { commonIndentOf, runOf, takeOut, type Token } from "./layer";
import { endOfBraces, heredocsIn, linesBeside } from "./program-heredocs";

const OPENER = /<<(?<indented>-)?(?<name>[A-Za-z_][\w-]*)[ \t]*$/gm;
const PATH_ATTRIBUTE = /^\s*(?:filename|destination|path)\s*=\s*"(.*)"\s*(?:#.*)?$/;

function tokenAt(text: string, at: number, end: number): Token | undefined {
  const char = text[at];
  if (char !== "$" && char !== "%") return undefined;
  if (text[at + 1] === char && text[at + 2] === "{") return { end: at + 3, text: `${char}{` };
  return text[at + 1] === "{" ? { end: endOfBraces(text, at + 1, end), control: char === "%" } : undefined;
}

const escapeMarks = (added: string): string => added.replace(/([$%])\{/g, "$1$1{");

/** What the attribute that holds a text says about it. */
function placeOf(text: string, offset: number, attribute: string, bodies: readonly Span[]): Omit<Embedded, "layer"> {
  const beside = attribute.endsWith("content") ? linesBeside(text, offset, bodies) : [];
  return {
    path: beside.flatMap((line) => PATH_ATTRIBUTE.exec(line)?.[1] ?? [])[0],
    language: attribute === "command" || attribute === "inline" ? "shell" : undefined,
  };
}

const STRING_ATTRIBUTE = /^[ \t]*(content|command|inline)[ \t]*=[ \t]*\[?/gm;
const BEFORE_STRING = /(?:[\s,]|#.*\r?\n)*"/y;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

function stringTokenAt(text: string, at: number, end: number): Token | undefined {
  if (text[at] !== "\\") return tokenAt(text, at, end);
  const meaning = ESCAPES[text.charAt(at + 1)];
  return meaning === undefined ? { end: at + 2, control: false } : { end: at + 2, text: meaning };
}

/** The quoted string at `offset`, and those that follow it in a list, without their quotes. */
function* stringsFrom(text: string, offset: number): Iterable<Span> {
  for (let at = offset, gap; (gap = matchAt(BEFORE_STRING, text, at)); at++) {
    const start = (at += gap[0].length);
    while (at < text.length && !'"\n'.includes(text.charAt(at)))
      at = stringTokenAt(text, at, text.length)?.end ?? at + 1;
    if (text[at] !== '"') return;
    yield span(start, at);
  }
}

function* quotedTexts(text: string, bodies: readonly Span[]): Iterable<Embedded> {
  for (const { 0: head, 1: attribute = "", index } of text.matchAll(STRING_ATTRIBUTE)) {
    if (overlapsAny(bodies, span(index, index + 1))) continue;
    for (const range of stringsFrom(text, index + head.length)) {
      const taken = takeOut(text, range, { tokenAt: (at) => stringTokenAt(text, at, range.end) });
      const layer = { ...taken, escape: (added: string) => escapeMarks(JSON.stringify(added).slice(1, -1)) };
      yield { layer, ...placeOf(text, index, attribute, bodies) };
    }
  }
}

export function contentsOfTerraform({ text }: Fragment): Contents {
  const heredocs = [...heredocsIn(text, OPENER, true)];
  const bodies = heredocs.map(({ body }) => body);
  const texts = heredocs.map(({ opener, before, body }): Embedded => {
    const margin = opener.groups?.indented ? commonIndentOf(textAt(text, body)) : "";
    const taken = takeOut(text, body, {
      marginAt: (line) => runOf(" \t", text, line, margin.length),
      tokenAt: (at) => tokenAt(text, at, body.end),
    });
    const attribute = /([\w-]+)"?\s*[=:][\s[]*$/.exec(before.slice(-100))?.[1] ?? "";
    return {
      layer: { ...taken, margin, escape: escapeMarks },
      ...placeOf(text, opener.index, attribute, bodies),
      isUncertain: attribute === "description" || /\b(?:replace|format|templatestring)\(/.test(before),
    };
  });
  return { texts: [...texts, ...quotedTexts(text, bodies)] };
}
