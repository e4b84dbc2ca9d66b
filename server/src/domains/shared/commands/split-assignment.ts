import { sliceWord, type Word } from "../../../syntax/shell/word";

/** The words that spaces around the `=` have cut from `NAME=value`. Empty if `first` is whole. */
export function piecesAfter(first: Word, words: readonly Word[]): Word[] {
  const start = words.indexOf(first) + 1;
  const next = start > 0 ? (words[start]?.text ?? "") : "";
  const count = /^[^=]+=$/.test(first.text)
    ? 1
    : first.text.includes("=")
      ? 0
      : next === "="
        ? 2
        : Number(next.startsWith("="));
  return start > 0 ? words.slice(start, start + count) : [];
}

/** The one word that was meant, so that the value is judged and masked as usual. */
export function joinWords(first: Word, rest: readonly Word[]): Word {
  const words = [first, ...rest];
  const text = words.map((word) => word.text).join("");
  return sliceWord({ ...first, text, parts: words.flatMap(({ parts }) => parts) }, 0);
}
