import { span, type Span } from "../../base/span";
import { isMergeKey, textOf, visit, type YamlNode } from "../../syntax/yaml/tree";
import { intendedName } from "../shared/yaml/intended-key";
import { scalarValuesIn, valuesInText } from "../shared/yaml/secret-spans";
import { lineAround } from "../../base/lines";
import type { Node } from "./node-config";
import { KEY_SYNONYMS, optionsOf } from "./options";

/** Keys that slipped below another key, or into a merge, and so are no entries of their own. */
function nestedSecrets(root: YamlNode): Span[] {
  const { byName, options } = optionsOf(undefined);
  const names = options.map(({ name }) => name);
  const found: Span[] = [];
  visit(root, (node) => {
    for (const { key, value } of node.kind === "mapping" ? node.pairs : []) {
      const meant = node === root ? undefined : intendedName(textOf(key) ?? "", names, KEY_SYNONYMS);
      if (isMergeKey(key) || byName.get(meant ?? "")?.secret) found.push(...scalarValuesIn(value));
    }
  });
  return found;
}

/** The values of secret keys, and of unknown keys, which may be secret ones misspelt. */
export function configSecrets(node: Node): Span[] {
  const { root, fragment, unread } = node.document;
  const { catalogue, byName } = optionsOf(undefined);
  if (root?.kind !== "mapping") return valuesInText(fragment.text, 0, catalogue);
  const hidden = node.entries.filter((entry) => {
    const standing = node.standingOf(entry);
    const option = standing.option ?? byName.get(standing.meant ?? entry.name);
    return (
      entry.in === fragment &&
      (!option || option.secret === true || (standing.is === "unknown" && standing.meant?.endsWith("-file")))
    );
  });
  // A tag, an anchor or a comment may be part of what was meant as the value.
  const lineRests = hidden.map(({ key, value }) =>
    span(Math.min(key.end + 2, value.end), root.flow ? value.end : lineAround(fragment.text, key.end).end),
  );
  const values = hidden.flatMap(({ value }) => [
    ...scalarValuesIn(value),
    ...(value.kind === "mapping" ? [value] : []),
  ]);
  return [
    ...values,
    ...nestedSecrets(root),
    ...lineRests.filter(({ start, end }) => end > start),
    ...(unread ? valuesInText(fragment.text, unread.at.start, catalogue) : []),
  ];
}
