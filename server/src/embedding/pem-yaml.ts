import type { MappedText } from "../base/source-map";
import type { Span } from "../base/span";
import { from, lineStartOf, opensWithMarker, rewrite, type Region } from "./pem-region";
import { unescaped } from "./pem-string";

// This reads the lines around one block instead of parsing the file, which may be large, broken, a template,
// or YAML inside something else.

export interface YamlValue {
  readonly value: MappedText;
  /** Whether YAML has turned a line break into a space. */
  readonly folded: boolean;
}

/** A `key:` or a `-`, with the column of that and the offset of what follows. */
interface Entry {
  readonly column: number;
  readonly valueStart: number;
}

const LONGEST_HEAD = 512;
const ENTRY = /^( *)((?:- +)*)(["']?\w[\w./-]*["']?:(?: +|(?=\r?\n)))?(?:[&!]\S*(?: +|(?=\r?\n)))*/;
const BLOCK_HEADER = /^([|>])[+-]?(\d?)[+-]?[ \t]*(?:#.*)?\r?\n/;
const BLANK_OR_PEM_LINE = / *(?:---|[A-Za-z0-9+/=]*\r?\n)/y;

const headAt = (text: string, offset: number): string => text.slice(offset, offset + LONGEST_HEAD);

function indentAt(text: string, lineStart: number): number {
  let end = lineStart;
  while (text[end] === " ") end++;
  return end - lineStart;
}

function entryAt(text: string, lineStart: number): Entry | undefined {
  const [whole = "", indent = "", dashes = "", key] = ENTRY.exec(headAt(text, lineStart)) ?? [];
  if (!key && !dashes) return undefined;
  const column = indent.length + (key ? dashes.length : dashes.lastIndexOf("-"));
  return { column, valueStart: lineStart + whole.length };
}

/** The entry on the line of `offset`, or else on the nearest line above it that is less indented. */
function entryAround(text: string, offset: number): Entry | undefined {
  let line = lineStartOf(text, offset);
  const own = entryAt(text, line);
  const indent = indentAt(text, line);
  if (own || indent === 0) return own;
  while (line > 0) {
    line = lineStartOf(text, line - 1);
    BLANK_OR_PEM_LINE.lastIndex = line;
    if (indentAt(text, line) < indent && !BLANK_OR_PEM_LINE.test(text)) return entryAt(text, line);
  }
  return undefined;
}

const breaksIn = (gap: string): number => gap.split("\n").length - 1;
const indentAfter = (gap: string): number => gap.length - gap.lastIndexOf("\n") - 1;
const fold = (gap: string): string => "\n".repeat(breaksIn(gap) - 1) || " ";

function readFolded(
  text: string,
  at: Span,
  tokens: RegExp,
  meaningOf: (token: string) => string | undefined,
): YamlValue {
  let folded = false;
  const value = rewrite(text, at, tokens, (token) => {
    const meaning = meaningOf(token);
    folded ||= meaning === " " && token.includes("\n");
    return meaning;
  });
  return { value, folded };
}

function readBlockScalar(text: string, region: Region, entry: Entry): YamlValue | undefined {
  const [header, style, indicator] = BLOCK_HEADER.exec(headAt(text, entry.valueStart)) ?? [];
  if (header === undefined) return undefined;
  const start = entry.valueStart + header.length;
  if (!opensWithMarker(text, start)) return undefined;
  const firstLine = lineStartOf(text, start + headAt(text, start).search(/\S/));
  const indent = indicator ? entry.column + Number(indicator) : indentAt(text, firstLine);
  let wasDeeper = false;
  return readFolded(text, from(firstLine + indent, region), /\r?\n[ \r\n]*/g, (gap) => {
    const extra = indentAfter(gap) - indent;
    // Folding spares the breaks around a line that is indented further, and the one that ends the value.
    const kept = style === "|" || extra !== 0 || wasDeeper;
    wasDeeper = extra > 0;
    return kept ? "\n".repeat(breaksIn(gap)) + " ".repeat(Math.max(0, extra)) : fold(gap);
  });
}

function readFlowScalar(text: string, region: Region, entry: Entry): YamlValue | undefined {
  const start = entry.valueStart + Math.max(0, headAt(text, entry.valueStart).search(/\S/));
  const quote = text[start] === '"' || text[start] === "'" ? text[start] : "";
  if (!opensWithMarker(text, start + quote.length)) return undefined;
  const at = from(start + quote.length, region);
  if (quote === '"')
    return readFolded(text, at, /\\(?:\r?\n[ \t]*|u[\da-fA-F]{4}|.)|"|\r?\n[ \t\r\n]*/g, (token) =>
      token === quote ? undefined : token.startsWith("\\") ? unescaped(token) : fold(token),
    );
  if (quote === "'")
    return readFolded(text, at, /'|\r?\n[ \t\r\n]*/g, (token) => (token === quote ? undefined : fold(token)));
  return readFolded(text, at, / #|\r?\n[ \t\r\n]*/g, (token) =>
    token === " #" || indentAfter(token) <= entry.column ? undefined : fold(token),
  );
}

/**
 * The YAML scalar that holds a block, if that scalar is PEM and nothing else.
 * `key: |` gives YAML away in any file. The other styles count only if `mayBeYaml`.
 */
export function readYaml(text: string, region: Region, mayBeYaml: boolean): YamlValue | undefined {
  const entry = entryAround(text, region.begin);
  if (!entry) return undefined;
  return readBlockScalar(text, region, entry) ?? (mayBeYaml ? readFlowScalar(text, region, entry) : undefined);
}
