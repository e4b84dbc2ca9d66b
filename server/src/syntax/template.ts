import { span, type Span } from "../base/span";

/** A place that a shell, a template engine or a person fills in before the real tool reads the text. */
export interface Hole extends Span {
  /** It steers the template (`{% if %}`), and so decides which of the other lines exist. */
  readonly control: boolean;
}

const CONTROL = [
  /\{%.{0,500}?%\}/, // Jinja
  /\{\{(?:-|\s*(?:if|else|end|range|with|define)\b|[#/]).{0,500}?\}\}/, // Go templates, Handlebars
  /%\{~?\s*(?:if|else|endif|for|endfor)\b.{0,500}?\}/, // Terraform
  /<%(?!=).{0,500}?%>/, // ERB
];
const VALUE = [
  /\$?\{\{.{0,500}?\}\}/,
  /\{#.{0,500}?#\}/,
  /\$\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,500}\}/,
  /\$\([^()\n]{0,500}\)/,
  /\$[A-Za-z_]\w*/,
  /<%=.{0,500}?%>/,
  /(?<!<)<[^\s<>"'#](?:[^<>"'#\n]{0,200}[^\s<>"'#])?>/,
  /__[A-Z][A-Z0-9_]{0,200}__/,
];
const anyOf = (patterns: RegExp[]): string => patterns.map((pattern) => pattern.source).join("|");
const HOLE = new RegExp(`(${anyOf(CONTROL)})|${anyOf(VALUE)}`, "g");

/** None of our tools expands anything, so in a repository these marks can only be a template's. */
export function findTemplateHoles(text: string): Hole[] {
  return Array.from(text.matchAll(HOLE), (match) => ({
    ...span(match.index, match.index + match[0].length),
    control: match[1] !== undefined,
  }));
}

/** Sorts holes, and joins those that overlap. */
export function mergeHoles(holes: readonly Hole[]): Hole[] {
  const merged: Hole[] = [];
  for (const hole of holes.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && hole.start < last.end) merged[merged.length - 1] = { ...last, end: Math.max(last.end, hole.end) };
    else merged.push(hole);
  }
  return merged;
}
