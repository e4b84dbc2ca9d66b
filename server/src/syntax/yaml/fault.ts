import type { Span } from "../../base/span";

export type SyntaxCause =
  | "tab"
  | "no-break-space"
  | "no-break-space-after-colon"
  | "code-fence"
  | "indentation"
  | "unclosed-quote"
  | "unclosed-bracket"
  | "no-space-after-colon"
  | "no-space-after-dash"
  | "full-width-colon"
  | "equals-sign"
  | "no-colon"
  | "no-key"
  | "colon-in-value"
  | "needs-quotes"
  | "bad-escape"
  | "control-character"
  | "bad-anchor-name"
  | "unknown-alias"
  | "alias-in-itself"
  | "merge-of-non-mapping"
  | "yaml-version"
  | "too-deep"
  | "other";

/** Why go-yaml v2 refuses a text. It stops at the first fault, and so do we. */
export interface SyntaxFault {
  readonly cause: SyntaxCause;
  readonly at: Span;
  /** The parser's own words, where we have none better. */
  readonly detail?: string;
}
