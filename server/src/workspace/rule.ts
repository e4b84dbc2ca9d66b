import type { Fix, Severity } from "../base/finding";
import type { Span } from "../base/span";
import type { Snapshot } from "./snapshot";

/** What a rule says. Spans and edits are offsets in the fragment; the engine maps them to the file. */
export interface Report {
  readonly at: Span;
  readonly message: string;
  /** Where this one case is less or more certain than the rule's usual severity. */
  readonly severity?: Severity;
  readonly related?: readonly { readonly at: Span; readonly message: string }[];
  readonly fix?: Fix;
}

/** The rule reference, `explain` and the settings schema are generated from these. Texts are translated on use. */
export interface RuleInfo {
  /** Public: ignore comments and settings depend on it. */
  readonly id: string;
  readonly severity: Severity;
  /** For notes that most healthy files would get. */
  readonly offByDefault?: boolean;
  readonly title: () => string;
  readonly why: () => string;
  readonly remedy: () => string;
  /** Where upstream the behaviour can be read. */
  readonly source?: string;
  /** Shown on the rule's page, and run by the tests. */
  readonly example?: { readonly bad: string; readonly good: string };
}

export interface Rule<Model> extends RuleInfo {
  check(model: Model, snapshot: Snapshot): Iterable<Report>;
}
