import type { Rule } from "../../workspace/rule";
import type { Node } from "./node-config";
import * as addresses from "./rules/addresses";
import * as args from "./rules/arguments";
import * as choices from "./rules/choices";
import * as keys from "./rules/keys";
import * as merging from "./rules/merging";
import * as ranges from "./rules/ranges";
import * as startUp from "./rules/start-up";
import * as staticPods from "./rules/static-pods";
import * as values from "./rules/values";

/** Those that judge values alone, and nothing of files, joining or other nodes. */
const VALUE_RULES = [
  keys.keyNotInRelease,
  keys.deprecatedKey,
  merging.singleValueKey,
  values.wrongType,
  choices.invalidValue,
  choices.cniCombination,
  choices.disableNearMiss,
  startUp.invalidImage,
  addresses.invalidAddress,
  addresses.invalidSan,
  addresses.nodePortRange,
  ranges.ipFamilies,
  ranges.podRangeSize,
  ranges.serviceRangeSize,
  ranges.dnsOutsideServiceRange,
  ranges.rangesOverlap,
  args.invalidArg,
  args.removedFlag,
  args.invalidTlsArg,
  staticPods.invalidMount,
  staticPods.invalidResources,
];

/** The rules on config.yaml's values, for a format from which another program writes that file: add them to its `rules`. */
export const rulesForSettings = <Model>(nodesOf: (model: Model) => readonly Node[]): Rule<Model>[] =>
  VALUE_RULES.map((rule) => ({
    ...rule,
    *check(model, ...surroundings) {
      for (const node of nodesOf(model)) yield* rule.check(node, ...surroundings);
    },
  }));
