import { t } from "@vscode/l10n";
import { insert, remove, replace, type Edit } from "../../../base/edit";
import type { Fix } from "../../../base/finding";
import { columnOf, lineAround } from "../../../base/lines";
import { span, textAt, type Span } from "../../../base/span";
import { typeOfPlain } from "../../../syntax/yaml/scalars";
import type { Content, Mapping, Scalar, Sequence, YamlNode } from "../../../syntax/yaml/tree";
import type { TypeFault } from "./decode";
import { insideQuotes, quoteEdits, quoteFix } from "./edits";
import type { Setting } from "./setting";

/** `plugin:calico`, or the same with a full-width colon. */
export const BROKEN_PAIR = /^[A-Za-z][\w./-]* *(?::(?!\/\/|\S*@|No(?:Schedule|Execute)|PreferNoSchedule)|：)/;

const isOneLine = (text: string, at: Span): boolean => !/[\r\n]/.test(textAt(text, at));

const linesOf = (text: string, at: Span): string[] => textAt(text, at).split("\n");

/** One edit for each match's first group, within a node. */
function editMatches(text: string, at: Span, pattern: RegExp, replacement: string): Edit[] {
  return Array.from(textAt(text, at).matchAll(pattern)).flatMap((match) => {
    const range = match.indices?.[1];
    return range ? [replace(span(at.start + range[0], at.start + range[1]), replacement)] : [];
  });
}

function rewriteAs(node: Content, value: string): Fix {
  return { title: t("Change to {0}", value), edits: [replace(node, value)] };
}

function scalarFix(kind: "bool" | "int" | "float", node: Scalar): Fix | undefined {
  const meant = typeOfPlain(node.text.toLowerCase());
  if (kind !== "bool")
    return node.style !== "plain" && (meant.type === "int" || meant.type === kind)
      ? rewriteAs(node, node.text)
      : undefined;
  if (meant.type === "bool") return rewriteAs(node, String(meant.value));
  return /^[01]$/.test(node.text) ? rewriteAs(node, String(node.text === "1")) : undefined;
}

function listFromScalar(setting: Setting, node: Scalar, text: string): Edit[] | undefined {
  const startsItsLine = text.slice(lineAround(text, node.start).start, node.start).trim() === "";
  if (node.style === "plain" && startsItsLine && node.text.startsWith("-")) {
    const isPlainList = linesOf(text, node).every((line) => /^\s*(?:- ?[\w/]\S*(?<!:))?\s*$/.test(line));
    return isPlainList ? editMatches(text, node, /^ *-()(?=\S)/dgm, " ") : undefined;
  }
  if (!isOneLine(text, node)) return undefined;
  const words = node.text.split(/[\s,，]+/).filter(Boolean);
  // Where the items are known words, commas and spaces can only be separators.
  if (setting.field?.values && words.every((word) => /^[\w-]+$/.test(word)))
    return [replace(node, `[${words.join(", ")}]`)];
  const quotes = node.style === "plain" && /[,?[\]{}]|^:|:$/.test(node.text) ? quoteEdits(text, node) : [];
  return [insert(node.start, "["), ...quotes, insert(node.end, "]")];
}

/** The keys of one item, written without their dash. */
function listFromMapping(node: Mapping, text: string): Edit[] {
  if (node.flow) return [insert(node.start, "["), insert(node.end, "]")];
  return [insert(node.start, "- "), ...editMatches(text, node, /\n()(?=.*\S)/dg, "  ")];
}

function pairFromItem(item: YamlNode, text: string): Edit[] | undefined {
  if (item.kind === "mapping") return item.pairs.length === 1 && !item.flow && isOneLine(text, item) ? [] : undefined;
  if (item.kind !== "scalar" || !isOneLine(text, item)) return undefined;
  const inner = insideQuotes(item);
  const [prefix, name] = /^-{0,2}([\w./-]+)=/.exec(textAt(text, inner)) ?? [];
  if (prefix === undefined) return undefined;
  const value = span(inner.start + prefix.length, inner.end);
  const opening = text.slice(item.start, inner.start);
  const needsQuotes = opening === "" && !/^[\w/][\w./-]*$/.test(textAt(text, value));
  return [
    replace(span(item.start, value.start), `${name}: ${opening}`),
    ...(needsQuotes ? quoteEdits(text, value) : []),
  ];
}

/** `- name=value` or `- name: value` items, where a map is wanted. */
function mapFromList(setting: Setting, node: Sequence, text: string): Edit[] | undefined {
  const edits: Edit[] = node.flow ? [replace(span(node.start, node.start + 1), "{")] : [];
  const isFlush = columnOf(text, node.start) <= columnOf(text, setting.keyAt.start);
  for (const item of node.items) {
    const pair = pairFromItem(item, text);
    const dash = node.flow ? "" : /- +$/.exec(text.slice(lineAround(text, item.start).start, item.start))?.[0];
    if (!pair || dash === undefined) return undefined;
    if (!node.flow) edits.push(replace(span(item.start - dash.length, item.start), isFlush ? "  " : ""));
    edits.push(...pair);
  }
  return node.flow ? [...edits, replace(span(node.end - 1, node.end), "}")] : edits;
}

/** Lines such as `plugin:calico`, one below the other. */
function pairsFromScalar(node: Scalar, text: string): Edit[] | undefined {
  const lead = text.slice(lineAround(text, node.start).start, node.start);
  const isPair = (line: string): boolean =>
    line.search(/\S/) === lead.length && /^ *[\w./-]+ *[:：]\s*\w\S*(?<!:)\s*$/.test(line);
  const lines = `${" ".repeat(lead.length)}${textAt(text, node)}`.split("\n").filter((line) => line.trim() !== "");
  if (!BROKEN_PAIR.test(node.text) || !/^[ -]*$/.test(lead) || !lines.every(isPair)) return undefined;
  return editMatches(text, node, /^ *[\w./-]+( *[:：]\s*)/dgm, ": ");
}

function unwrapOnlyItem(node: Sequence): Edit[] | undefined {
  const [item] = node.items;
  if (!node.flow || node.items.length !== 1 || item?.kind !== "scalar") return undefined;
  return [remove(span(node.start, item.start)), remove(span(item.end, node.end))];
}

function isEmptyValue(node: Content): boolean {
  return node.kind === "scalar" ? node.text === "" : (node.kind === "mapping" ? node.pairs : node.items).length === 0;
}

/** The one repair for a value of the wrong type, where there is one. */
export function typeFix({ setting, node }: TypeFault, text: string): Fix | undefined {
  // Other places rely on an anchored value as it is.
  if (setting.written?.kind === "alias" || node.anchor !== undefined || setting.parent === undefined) return undefined;
  const { shape } = setting;
  const titled = (title: string, edits: Edit[] | undefined): Fix | undefined => edits && { title, edits };
  switch (shape.kind) {
    case "bool":
    case "int":
    case "float":
      return node.kind === "scalar" ? scalarFix(shape.kind, node) : undefined;
    case "string":
      if (node.kind === "scalar") return quoteFix(text, node);
      if (isEmptyValue(node)) return rewriteAs(node, '""');
      return node.kind === "sequence" ? titled(t("Remove the brackets"), unwrapOnlyItem(node)) : undefined;
    case "list":
      if (isEmptyValue(node)) return rewriteAs(node, "[]");
      if (node.kind === "scalar" && shape.element.kind === "string")
        return titled(t("Make it a list"), listFromScalar(setting, node, text));
      return node.kind === "mapping" && shape.element.kind === "object"
        ? titled(t("Make it a list"), listFromMapping(node, text))
        : undefined;
    case "map":
    case "object":
      if (isEmptyValue(node)) return rewriteAs(node, shape.kind === "map" ? "{}" : "null");
      if (node.kind === "sequence" && shape.kind === "map")
        return titled(t("Make it a map"), mapFromList(setting, node, text));
      return node.kind === "scalar" ? titled(t('Write ": "'), pairsFromScalar(node, text)) : undefined;
    default:
      return undefined;
  }
}
