import { lastAtOrBefore, span, type Span } from "./span";

/** Text taken out of a host text, with the way back. */
export interface MappedText {
  readonly text: string;
  /** The host text that produced a range. A decoded stretch maps as a whole. */
  toHost(range: Span): Span;
  /** Undefined for host text that produced nothing, such as stripped indentation. */
  fromHost(offset: number): number | undefined;
}

interface Piece {
  readonly inner: Span;
  readonly host: Span;
  readonly verbatim: boolean;
}

export function unmapped(text: string): MappedText {
  return { text, toHost: (range) => range, fromHost: (offset) => offset };
}

/** Maps `inner`, which was taken out of `outer.text`, all the way to the host of `outer`. */
export function nested(outer: MappedText, inner: MappedText): MappedText {
  return {
    text: inner.text,
    toHost: (range) => outer.toHost(inner.toHost(range)),
    fromHost(offset) {
      const between = outer.fromHost(offset);
      return between === undefined ? undefined : inner.fromHost(between);
    },
  };
}

/** Collects pieces of a host text, from left to right. */
export class MappedTextBuilder {
  private readonly pieces: Piece[] = [];
  private text = "";

  constructor(private readonly host: string) {}

  get length(): number {
    return this.text.length;
  }

  copy(start: number, end: number): this {
    return this.add(span(start, end), this.host.slice(start, end), true);
  }

  /** Adds what an escape or an encoded stretch of the host stands for. */
  decode(start: number, end: number, text: string): this {
    return this.add(span(start, end), text, false);
  }

  /** `origin` is where the text lies in the host if it is empty. */
  build(origin = 0): MappedText {
    const { pieces, text } = this;
    const startInHost = (offset: number): number => {
      const piece = pieces[lastAtOrBefore(pieces, offset, ({ inner }) => inner.start)];
      if (!piece) return origin;
      if (offset >= piece.inner.end) return piece.host.end;
      return piece.host.start + (piece.verbatim ? offset - piece.inner.start : 0);
    };
    const endInHost = (offset: number): number => {
      const piece = pieces[lastAtOrBefore(pieces, offset - 1, ({ inner }) => inner.start)];
      if (!piece) return origin;
      return piece.verbatim ? Math.min(piece.host.end, piece.host.start + offset - piece.inner.start) : piece.host.end;
    };
    return {
      text,
      toHost({ start, end }) {
        const from = startInHost(start);
        return span(from, end > start ? endInHost(end) : from);
      },
      fromHost(offset) {
        const piece = pieces[lastAtOrBefore(pieces, offset, ({ host }) => host.start)];
        if (!piece || offset > piece.host.end) return undefined;
        if (offset === piece.host.end) return piece.inner.end;
        return piece.inner.start + (piece.verbatim ? offset - piece.host.start : 0);
      },
    };
  }

  private add(host: Span, text: string, verbatim: boolean): this {
    if (text === "") return this;
    this.pieces.push({ inner: span(this.length, this.length + text.length), host, verbatim });
    this.text += text;
    return this;
  }
}
