import type { MappedText } from "../base/source-map";
import type { HostKind } from "./pem-host";
import { from, opensWithMarker, rewrite, type Region } from "./pem-region";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", _: "\u00a0" };

/** What a backslash escape of JSON, YAML or a shell stands for. An escaped line break stands for nothing. */
export function unescaped(escape: string): string {
  const code = escape.replace(/^\\+(?=[^])/, "");
  if (/^\r?\n/.test(code)) return "";
  if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
  return ESCAPES[code] ?? code;
}

const JSON_TOKEN = /\\(?:u[\da-fA-F]{4}|.)|["\n]/g;
// A shell variable passes through any number of `printf` and `echo -e`, so the number of backslashes proves nothing.
const SHELL_TOKEN = /\\{1,4}[nr]|\\\r?\n|["']/g;

/** The value of the quoted string that holds a block, if that value is PEM and nothing else. */
export function readString(text: string, region: Region, host: HostKind): MappedText | undefined {
  const isShell = host === "shell";
  const quote = Math.max(text.lastIndexOf('"', region.begin), isShell ? text.lastIndexOf("'", region.begin) : -1);
  if (quote < 0 || text[quote - 1] === "\\" || !opensWithMarker(text, quote + 1)) return undefined;
  // Any other quoted text in a script may be a part of something else, such as YAML in a heredoc.
  if (isShell && !/=\$?$/.test(text.slice(Math.max(0, quote - 2), quote))) return undefined;
  return rewrite(text, from(quote + 1, region), isShell ? SHELL_TOKEN : JSON_TOKEN, (token) =>
    token.startsWith("\\") ? unescaped(token) : undefined,
  );
}
