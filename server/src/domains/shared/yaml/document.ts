import { perObject } from "../../../base/lazy";
import type { Fragment } from "../../../embedding/fragment";
import { findTemplateHoles, mergeHoles, type Hole } from "../../../syntax/template";
import { parseTemplatedYaml, type TemplatedYaml } from "../../../syntax/yaml/templated";

export interface YamlDocument extends TemplatedYaml {
  readonly fragment: Fragment;
  /** Keys or items may be added that we cannot see. */
  readonly partial: boolean;
}

/** In a document, `v1.24.x` is a blank to fill in. In a file of its own it is a real value of this key, which Rancher takes. */
const isRancherVersion = (text: string, { start, end }: Hole): boolean =>
  /\bkubernetes_version["']?:[ \t]*["']?v1\.\d+\.x$/.test(text.slice(Math.max(0, start - 40), end));

function parseAs(fragment: Fragment, text: string, hostHoles: readonly Hole[]): YamlDocument {
  const ownHoles = findTemplateHoles(text).filter((hole) => fragment.embedded || !isRancherVersion(text, hole));
  const parsed = parseTemplatedYaml(text, mergeHoles([...hostHoles, ...ownHoles]));
  const partial = fragment.partial || parsed.hasOpenLines;
  if (parsed.hasControlLines) return { fragment, partial, hasOpenLines: true, hasControlLines: true };
  // What a whole-line hole brings may well mend the syntax.
  return { ...parsed, fault: parsed.hasOpenLines ? undefined : parsed.fault, fragment, partial };
}

/** The one parse of a fragment's first document, shared by every recogniser and model. */
export const yamlOf = perObject((fragment: Fragment): YamlDocument => parseAs(fragment, fragment.text, fragment.holes));

/** The documents of a manifest whose text has a mark. Each is parsed behind blanks, so that its offsets are the fragment's. */
export function documentsWith(fragment: Fragment, mark: RegExp): YamlDocument[] {
  const { text } = fragment;
  const starts = [0, ...Array.from(text.matchAll(/^---(?=\s|$)/gm), ({ index }) => index)];
  return starts.flatMap((start, index) => {
    const end = starts[index + 1] ?? text.length;
    if (!mark.test(text.slice(start, end))) return [];
    const holes = fragment.holes.filter((hole) => hole.start >= start && hole.end <= end);
    return [
      parseAs(
        fragment,
        `${" ".repeat(Math.max(0, start - 1))}${start > 0 ? "\n" : ""}${text.slice(start, end)}`,
        holes,
      ),
    ];
  });
}
