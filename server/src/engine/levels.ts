import { SEVERITIES } from "../base/finding";
import type { RuleInfo } from "../workspace/rule";

export const LEVELS = ["off", ...SEVERITIES] as const;
export type Level = (typeof LEVELS)[number];

/** The levels that the user set, by rule id. */
export type Levels = ReadonlyMap<string, Level>;

export const isLevel = (value: unknown): value is Level => (LEVELS as readonly unknown[]).includes(value);

export const isEnabled = (rule: RuleInfo, levels: Levels): boolean =>
  (levels.get(rule.id) ?? (rule.offByDefault ? "off" : rule.severity)) !== "off";
