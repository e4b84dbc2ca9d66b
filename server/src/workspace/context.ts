import type { Snapshot } from "./snapshot";
import type { NodeRole, Target } from "./target";

/** What the user has said about a file, where its content cannot tell. */
export interface Assumptions {
  readonly ignored: boolean;
  readonly kind?: string;
  readonly role?: NodeRole;
  readonly expiryWarningDays?: number;
  /** The one that wins comes first. */
  readonly targets: readonly Target[];
}

/** The surroundings in which a fragment is recognised and loaded. */
export interface Context {
  readonly snapshot: Snapshot;
  assumptionsFor(path: string): Assumptions;
}
