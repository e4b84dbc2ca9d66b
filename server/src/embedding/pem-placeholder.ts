import { textAt } from "../base/span";
import { isWhole } from "../syntax/der";
import type { PemBlock } from "../syntax/pem";

const HOLE = /\.\.\.|…|<[^<>\n]{1,200}>|\{[{%]|\$[{(]|(?<![A-Za-z0-9+/])\$[A-Za-z_]|\*\*\*|x{8}|X{8}/;
const ELISION = /REDACTED|OMITTED|[[(] ?(?:snip|redacted|omitted|truncated|removed)/i;
const REAL_BASE64 = /[A-Za-z0-9+/]{32}/;
const LONGEST_HOLE = 256;

const marksHole = (text: string): boolean => HOLE.test(text) || ELISION.test(text);

/** Whether the next thing after `offset` stands for text that was left out. */
export function isHoleNext(text: string, offset: number): boolean {
  const [line = ""] = text
    .slice(offset, offset + LONGEST_HOLE)
    .trimStart()
    .split("\n", 1);
  return !/^["']/.test(line) && marksHole(line);
}

/** Whether a block is an example, a template or a mere mention of a marker, and so cannot be damaged. */
export function isPlaceholder(text: string, block: PemBlock): boolean {
  const body = textAt(text, block.body);
  const isOpen = block.body.end === block.at.end;
  if (marksHole(body)) return true;
  if (isWhole(block.der)) return false;
  if (isOpen && isHoleNext(text, block.at.end)) return true;
  return !REAL_BASE64.test(body) && (isOpen || body.trim() !== "");
}
