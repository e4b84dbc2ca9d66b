import { perObject } from "../../../base/lazy";
import type { Fragment } from "../../../embedding/fragment";
import { findTemplateHoles, mergeHoles } from "../../../syntax/template";
import { parseTemplatedYaml, type TemplatedYaml } from "../../../syntax/yaml/templated";

export interface YamlDocument extends TemplatedYaml {
  readonly fragment: Fragment;
  /** Keys or items may be added that we cannot see. */
  readonly partial: boolean;
}

/** The one parse of a fragment, shared by every recogniser and model. */
export const yamlOf = perObject((fragment: Fragment): YamlDocument => {
  const holes = mergeHoles([...fragment.holes, ...findTemplateHoles(fragment.text)]);
  const parsed = parseTemplatedYaml(fragment.text, holes);
  const partial = fragment.partial || parsed.hasOpenLines;
  if (parsed.hasControlLines) return { fragment, partial, hasOpenLines: true, hasControlLines: true };
  // What a whole-line hole brings may well mend the syntax.
  return { ...parsed, fault: parsed.hasOpenLines ? undefined : parsed.fault, fragment, partial };
});
