import type { AnalysisOptions } from "../engine/analyse";
import { isLevel, type Level } from "../engine/levels";
import { parseTarget } from "../workspace/target";

/** Settings come from any editor, so nothing about their shape is assumed. */
export function optionsFrom(settings: unknown): AnalysisOptions {
  const { rules, expiryWarningDays: days, target } = (settings ?? {}) as Record<string, unknown>;
  const entries: [string, unknown][] = Object.entries(rules ?? {});
  const targets = typeof target === "string" ? target.split(/[,\s]+/) : [];
  return {
    levels: new Map(entries.filter((entry): entry is [string, Level] => isLevel(entry[1]))),
    defaultExpiryWarningDays: typeof days === "number" && days >= 0 ? days : undefined,
    defaultTargets: targets.flatMap((text) => parseTarget(text) ?? []),
  };
}
