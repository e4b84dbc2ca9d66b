/** What the VS Code client and the server say to each other beyond the Language Server Protocol. */

export const SETTINGS_SECTION = "rkeDoctor";
export const YAML_LANGUAGE_ID = "rke-yaml";

/** Takes a rule id. */
export const EXPLAIN_COMMAND = "rkeDoctor.explain";

export interface InitializationOptions {
  /** The client's translations, as `vscode.l10n.bundle` has them. */
  readonly l10nBundle?: Record<string, string>;
  /** The `rkeDoctor` settings at the start, so that the first findings already follow them. */
  readonly settings?: unknown;
  /** The client carries out our commands itself. For other editors the server does. */
  readonly handlesCommands?: boolean;
}

/** Request: a rule id, answered with its page as Markdown, or null for an unknown rule. */
export const EXPLAIN_REQUEST = "rkeDoctor/explain";
export interface ExplainParams {
  readonly rule: string;
}

/** Request: answered with `RuleSummary[]`. */
export const RULES_REQUEST = "rkeDoctor/rules";
export interface RuleSummary {
  readonly id: string;
  readonly title: string;
}

/** Notification from the server: a whole document turned out to be one of our formats. */
export const RECOGNISED_NOTIFICATION = "rkeDoctor/recognised";
export interface RecognisedParams {
  readonly uri: string;
  readonly languageId: string;
}
