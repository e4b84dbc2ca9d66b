import type { MappedText } from "../base/source-map";
import { PEM_EXTENSION } from "./pem-host";
import { from, lineStartOf, opensWithMarker, verbatim, type Region } from "./pem-region";

// `<<-` strips tabs, so it is not taken as written.
const OPERATOR = /<< *["']?(\w+)["']?[^\n]*\n/y;
const FILTER = /\|(?! *(?:sudo +)?tee\b)/;

/** The text of the heredoc that holds a block, if `cat` or `tee` writes it unchanged to a PEM file. */
export function readHeredoc(text: string, region: Region): MappedText | undefined {
  const operator = text.lastIndexOf("<<", region.begin);
  OPERATOR.lastIndex = operator;
  const [rest, delimiter] = (operator >= 0 && OPERATOR.exec(text)) || [];
  if (rest === undefined) return undefined;
  const start = operator + rest.length;
  const command = text.slice(lineStartOf(text, operator), start);
  if (!/\b(?:cat|tee)\b/.test(command) || !PEM_EXTENSION.test(command) || FILTER.test(command)) return undefined;
  const hasEnded = text.slice(start, region.begin).includes(`\n${delimiter}`);
  return hasEnded || !opensWithMarker(text, start) ? undefined : verbatim(text, from(start, region));
}
