import { MappedTextBuilder } from "../../base/source-map";
import { span, type Span } from "../../base/span";
import { Piece } from "./piece";

/** What OpenSSL parses as one line: continued lines joined, and the comment cut. */
export interface LogicalLine {
  readonly content: Piece;
  /** A backslash that ends a comment, and so makes a comment of the setting on the next line. */
  readonly swallowsAt?: Span;
  /** White space that keeps a backslash from joining a line that cannot stand alone. It is joined all the same. */
  readonly spaceAfterBackslash?: Span;
}

export const QUOTES = "\"'`";
const STANDS_ALONE = /^\s*(?:$|[#[]|\.include|\.pragma|[^\s:=]*(?:::[^\s:=]*)?\s*=)/;

function commentStart(text: string): number {
  let quote: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === "\\") at++;
    else if (quote !== undefined) quote = char === quote ? undefined : quote;
    else if (QUOTES.includes(char)) quote = char;
    else if (char === "#") return at;
  }
  return text.length;
}

function physicalLines(text: string): (Span & { text: string })[] {
  let start = 0;
  return text.split("\n").map((raw) => {
    let length = raw.length;
    while (raw[length - 1] === "\r") length--;
    const mark = start === 0 && raw.startsWith("\ufeff") ? 1 : 0;
    const line = { start: start + mark, end: start + length, text: raw.slice(mark, length) };
    start += raw.length + 1;
    return line;
  });
}

const endsInBackslash = (text: string): boolean => text.endsWith("\\") && !text.endsWith("\\\\");

export function* logicalLines(text: string): Generator<LogicalLine> {
  const lines = physicalLines(text);
  let builder = new MappedTextBuilder(text);
  let joints: { offset: number; at: Span; next: string }[] = [];
  let spaceAfterBackslash: Span | undefined;
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1]?.text;
    const trimmed = line.text.trimEnd();
    const isSpoilt = trimmed !== line.text && !trimmed.includes("#") && !STANDS_ALONE.test(next ?? "");
    const continues = endsInBackslash(isSpoilt ? trimmed : line.text);
    const end = continues ? line.start + trimmed.length - 1 : line.end;
    builder.copy(line.start, end);
    if (continues && next !== undefined) {
      if (isSpoilt) spaceAfterBackslash ??= span(end, line.end);
      joints.push({ offset: builder.length, at: span(end, end + 1), next });
      continue;
    }
    const whole = new Piece(builder.build(line.start));
    const cut = commentStart(whole.text);
    const swallowsAt = joints.find(
      (joint) => joint.offset > cut && /^\s*(?:\[|\.include|[^\s#=]+\s*=)/.test(joint.next),
    )?.at;
    yield { content: whole.slice(0, cut).trim(), swallowsAt, spaceAfterBackslash };
    [builder, joints, spaceAfterBackslash] = [new MappedTextBuilder(text), [], undefined];
  }
}
