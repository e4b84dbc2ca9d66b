import { nextLineStart } from "../base/lines";
import { span, type Span } from "../base/span";
import { matchAt } from "../syntax/shell/paste";
import { looksLikeCommands, opensAsData } from "../syntax/shell/prompts";
import type { Contents, Embedded, Language } from "./contents";
import type { Fragment } from "./fragment";
import { asWritten, takeOut, type Token } from "./layer";

const OPENING =
  /^(?<prefix>[ \t>]{0,100}(?:(?:[-*+]|\d{1,9}[.)]) {1,4})?)(?<fence>`{3,}(?=[^`\r\n]*$)|~{3,})(?<info>.*)$/gm;

const SHELL = /^(?:(?:ba|z|k)?sh|shell|shell-?script)$/;
// Writers mark settings with all of these. Others, such as `diff`, `console` and `text`, are left alone.
const DATA = /^(?:|ya?ml|json|ini|toml|conf|config|cfg|cnf|openssl|properties|env|dotenv|systemd|jinja2?|j2|ansible)$/;

function languageOf(mark: string, text: string): Language | undefined {
  if (/^(?:hcl|terraform|tf)$/.test(mark)) return "terraform";
  if (/^(?:ruby|rb|vagrantfile)$/.test(mark)) return "ruby";
  if (!SHELL.test(mark) && !DATA.test(mark)) return undefined;
  if (looksLikeCommands(text)) return "shell";
  return SHELL.test(mark) && !opensAsData(text) && !/^\s*(?:#.*\s*)*\w+_PROXY=/i.test(text) ? "shell" : "data";
}

const NAMED_FILE =
  /\b(?:(?:rke2|k3s)\/config\.yaml(?![\w.])|registries\.yaml|cluster\.ya?ml|openssl\.cnf|(?:default|sysconfig)\/(?:rke2-(?:server|agent)|k3s(?:-agent)?)\b|k3s(?:-agent)?\.service\.env)/g;

/**
 * The file that a fence's title, its first comment or the sentence above it names. Only the end of the path is kept:
 * a mention is weaker than a redirection, so the content must still fit.
 */
function fileNamed(info: string, text: string, above: string): string | undefined {
  const comment = /^\s*#.*/.exec(text)?.[0] ?? "";
  const sentence = above.trimEnd().split("\n").at(-1) ?? "";
  const names = [info, comment, sentence].map((some) => new Set(some.match(NAMED_FILE))).find(({ size }) => size > 0);
  return names?.size === 1 ? [...names][0] : undefined;
}

const OMISSION = /\.{3,}|…+/y;

function omissionAt(text: string, at: number): Token | undefined {
  const dots = text[at] === "." || text[at] === "…" ? matchAt(OMISSION, text, at)?.[0] : undefined;
  return dots === undefined ? undefined : { end: at + dots.length, control: false };
}

function fenceOf(text: string, opening: RegExpExecArray, body: Span, proseStart: number): Embedded[] {
  const { prefix = "", info = "" } = opening.groups ?? {};
  const margin = prefix.replace(/[^\s>]/g, " ");
  const marginAt = (line: number): number => {
    let length = 0;
    while (length < margin.length && text[line + length] === margin[length]) length++;
    return length;
  };
  const layer = {
    ...takeOut(text, body, { marginAt, tokenAt: (at) => omissionAt(text, at) }),
    margin,
    escape: asWritten,
  };
  const language = languageOf(/^[\s{.]*([\w+-]*)/.exec(info)?.[1]?.toLowerCase() ?? "", layer.map.text);
  if (!language) return [];
  const above = text.slice(Math.max(proseStart, opening.index - 1000), opening.index);
  const path = language === "data" ? fileNamed(info, layer.map.text, above) : undefined;
  return [{ layer, language, path, isUncertain: true }];
}

export function contentsOfMarkdown({ text }: Fragment): Contents {
  const texts: Embedded[] = [];
  let done = 0;
  for (const opening of text.matchAll(OPENING)) {
    if (opening.index < done) continue;
    const closing = new RegExp(`^[ \\t>]{0,100}${opening.groups?.fence}+[ \\t]*$`, "gm");
    const start = (closing.lastIndex = nextLineStart(text, opening.index));
    const end = closing.exec(text)?.index;
    if (end === undefined) break;
    texts.push(...fenceOf(text, opening, span(start, end), done));
    done = closing.lastIndex;
  }
  return { texts };
}
