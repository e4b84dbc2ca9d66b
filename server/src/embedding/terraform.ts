import { textAt } from "../base/span";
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

export function contentsOfTerraform({ text }: Fragment): Contents {
  const heredocs = [...heredocsIn(text, OPENER, true)];
  const texts = heredocs.map(({ opener, before, body }, index): Embedded => {
    const margin = opener.groups?.indented ? commonIndentOf(textAt(text, body)) : "";
    const layer = {
      ...takeOut(text, body, {
        marginAt: (line) => runOf(" \t", text, line, margin.length),
        tokenAt: (at) => tokenAt(text, at, body.end),
      }),
      margin,
      escape: (added: string) => added.replace(/([$%])\{/g, "$1$1{"),
    };
    const attribute = /([\w-]+)"?\s*[=:]\s*$/.exec(before)?.[1];
    const near = heredocs.slice(Math.max(0, index - 5), index + 5).map((other) => other.body);
    const beside = /content$/.test(attribute ?? "") ? linesBeside(text, opener.index, near) : [];
    return {
      layer,
      path: beside.flatMap((line) => PATH_ATTRIBUTE.exec(line)?.[1] ?? [])[0],
      language: attribute === "command" ? "shell" : undefined,
      isUncertain: attribute === "description" || /\b(?:replace|format|templatestring)\(/.test(before),
    };
  });
  return { texts };
}
