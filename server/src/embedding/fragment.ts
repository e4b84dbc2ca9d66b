import type { DecodedText } from "../base/encoding";
import type { Severity } from "../base/finding";
import { perObject } from "../base/lazy";
import { unmapped, type MappedText } from "../base/source-map";
import type { Hole } from "../syntax/template";

/** A file as one snapshot sees it. Paths are absolute, with forward slashes; an unsaved buffer has its URI instead. */
export interface SourceFile extends DecodedText {
  readonly path: string;
}

/** The unit of analysis: a whole file, or a text inside one, as the real tool will receive it. */
export interface Fragment extends MappedText {
  readonly file: SourceFile;
  readonly embedded: boolean;
  /** Where the text will be written, which may be a path on another machine. Empty if that is not known. */
  readonly destination: string;
  /** What the host fills in, in order. */
  readonly holes: readonly Hole[];
  /** Only a piece of the final text: nothing is missing from it, and no default can be assumed. */
  readonly partial: boolean;
  /** Set where the host may still change the text in ways that we cannot follow. */
  readonly highestSeverity?: Severity;
  /** New text as it must be written in the host. */
  escape(text: string): string;
}

/** The same fragment for the same file, so that its parse is shared by every analysis that reads it. */
export const wholeFile = perObject((file: SourceFile): Fragment => {
  return {
    ...unmapped(file.text),
    file,
    embedded: false,
    destination: file.path,
    holes: [],
    partial: false,
    escape: (text) => text,
  };
});
