import { lazy } from "../base/lazy";
import { rke1Cluster } from "../domains/rke1/format";
import type { Format } from "../workspace/domain";
import type { RuleInfo } from "../workspace/rule";
import { configFormat } from "./config/format";
import { OWN_RULES } from "./own-rules";

/** The first that recognises a fragment gets it. */
export const FORMATS: readonly Format[] = [
  configFormat({ ruleIds: () => [...rulesById().keys()], kinds: () => kinds() }),
  rke1Cluster,
];

export const kinds = (): string[] => FORMATS.map((format) => format.kind);

export const formatOfKind = (kind: string): Format | undefined => FORMATS.find((format) => format.kind === kind);

export const rulesById = lazy((): ReadonlyMap<string, RuleInfo> => {
  const rules = [...FORMATS.flatMap((format) => format.rules), ...OWN_RULES];
  return new Map(rules.map((rule) => [rule.id, rule]));
});
