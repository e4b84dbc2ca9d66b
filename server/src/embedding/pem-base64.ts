import { decodeText, encodeText, type Encoding } from "../base/encoding";
import { perObject } from "../base/lazy";
import { MappedTextBuilder, nested, type MappedText } from "../base/source-map";
import { span, textAt, touches, type Span } from "../base/span";

/** Base64 on one line or wrapped over several. */
export interface Base64Run {
  readonly at: Span;
  /** Without line breaks and indentation. */
  readonly joined: MappedText;
}

const LONGEST_RUN = 1 << 22;
const NARROWEST_WRAP = 16;
const WIDEST_WRAP = 256;
const IN_OR_BETWEEN_WORDS = new Uint8Array(128).map(
  (_, code) => +/[A-Za-z0-9+/=\s\\>#]/.test(String.fromCharCode(code)),
);
const WORD = /\\[nr]|([A-Za-z0-9+/]+=*)/g;
const LINE_WRAP = /^(?:(?:\\r)?\\n|[ \t]*\\?\r?\n[ \t>#]*)$/;
const END_OF_LINE = /[ \t]*(?:[\r\n"'`\\]|\.\.\.|…|$)/y;

const lengthOf = (at: Span): number => at.end - at.start;

function continues(text: string, previous: Span, word: Span): boolean {
  if (text[previous.end - 1] === "=") return false;
  const gap = text.slice(previous.end, word.start);
  // JSON may escape a slash.
  if (gap === "\\" && text[word.start] === "/") return true;
  if (lengthOf(previous) < NARROWEST_WRAP || lengthOf(previous) > WIDEST_WRAP || !LINE_WRAP.test(gap)) return false;
  END_OF_LINE.lastIndex = word.end;
  return END_OF_LINE.test(text);
}

function wordsAround(text: string, offset: number): Span[] {
  let start = offset;
  while (offset - start < LONGEST_RUN && IN_OR_BETWEEN_WORDS[text.charCodeAt(start - 1)]) start--;
  let words: Span[] = [];
  for (const match of text.slice(start, offset + LONGEST_RUN).matchAll(WORD)) {
    if (match[1] === undefined) continue;
    const word = span(start + match.index, start + match.index + match[1].length);
    const previous = words.at(-1);
    if (previous && !continues(text, previous, word)) {
      if (word.start > offset) break;
      words = [];
    }
    words.push(word);
  }
  return words;
}

/** A heredoc's `EOF` or the next `NAME=` looks like a last line, but leaves the length wrong. */
function withoutStrayWord(text: string, words: Span[]): Span[] {
  const last = words.at(-1);
  const total = words.reduce((sum, word) => sum + lengthOf(word), 0);
  const isStray = last && words.length > 1 && total % 4 !== 0 && /^[A-Z]+=?$/.test(textAt(text, last));
  return isStray ? words.slice(0, -1) : words;
}

export function base64At(text: string, offset: number): Base64Run | undefined {
  const words = withoutStrayWord(text, wordsAround(text, offset));
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || !touches(span(first.start, last.end), offset)) return undefined;
  const builder = new MappedTextBuilder(text);
  for (const word of words) builder.copy(word.start, word.end);
  return { at: span(first.start, last.end), joined: builder.build() };
}

/** The text that a run encodes. Four characters of the host map to three bytes. */
export const decodeRun = perObject(({ joined }: Base64Run): { decoded: MappedText; encoding: Encoding } => {
  const content = Buffer.from(joined.text, "base64");
  // PowerShell's "Unicode" bytes are UTF-16 with no byte order mark.
  const mark = Buffer.from(content[1] === 0 ? [0xff, 0xfe] : []);
  const bytes = Buffer.concat([mark, content]);
  const { text, encoding } = decodeText(bytes);
  const groupsBefore = (offset: number): number =>
    (encodeText(text.slice(0, offset), encoding).length - mark.length) / 3;
  const inner: MappedText = {
    text,
    toHost: ({ start, end }) =>
      span(
        start === 0 ? 0 : 4 * Math.floor(groupsBefore(start)),
        Math.min(joined.text.length, 4 * Math.ceil(groupsBefore(end))),
      ),
    fromHost: (offset) => decodeText(bytes.subarray(0, mark.length + Math.floor((offset * 3) / 4))).text.length,
  };
  return { decoded: nested(joined, inner), encoding };
});
