/** Takes the selection of the active editor, or else the clipboard. */
export const EXPLAIN_LOG_COMMAND = "rkeDoctor.explainLog";

/** Request: answered with a page in Markdown, or null if no line of the text is known. */
export const EXPLAIN_LOG_REQUEST = "rkeDoctor/explainLog";
export interface ExplainLogParams {
  readonly text: string;
  /** Where the text stands, unless it is from the clipboard. The line counts from 0. */
  readonly from?: { readonly uri: string; readonly line: number };
}
