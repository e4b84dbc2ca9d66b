import { rulesById } from "../../server/src/engine/registry";
import type { RuleInfo } from "../../server/src/workspace/rule";
import { analyseText } from "./marked";
import { asCluster } from "./rke1";

export const RULES_WITH_EXAMPLES = [...rulesById().values()].filter((rule) => rule.example);

/** An example shows only the lines that matter. This puts it into a whole file of its kind. */
export function analyseExample(rule: RuleInfo, example: string) {
  const levels = new Map(rule.offByDefault ? [[rule.id, rule.severity]] : []);
  return rule.id.startsWith("config/")
    ? analyseText(example, { name: ".rke-doctor.yaml" })
    : analyseText(asCluster(example), { levels });
}
