import { span, type Span } from "../base/span";

export interface Assignment {
  readonly name: string;
  readonly nameAt: Span;
  /** Without quotes and continuations. Nothing is expanded. */
  readonly value: string;
  /** Inside the quotes, if they enclose all of it. */
  readonly valueAt: Span;
}

/** A line that looks like an assignment, and that systemd does not take for the one that was meant. */
export interface IgnoredLine {
  readonly form: "export" | "unit-file" | "colon" | "full-width" | "odd-space";
  readonly name: string;
  /** What has to change. */
  readonly at: Span;
  readonly line: Span;
}

const LINE = /^[ \t]*((?:.*\\\r?\n)*.*)$/dgm;
const IGNORED_FORMS = [
  ["export", /^(?<at>(?:export|declare -x|set)[ \t]+)(?<name>\w+)=/d],
  ["unit-file", /^(?<at>Environment=)["']?(?<name>\w+)=/d],
  ["colon", /^(?<name>\w+)(?<at>[ \t]*[:：][ \t]*)\S/d],
  ["full-width", /^(?<name>\w+)(?<at>[ \t]*＝[ \t]*)/d],
  ["odd-space", /^(?<at>[\u00a0\u3000]\s*)(?<name>\w+)=/d],
] as const;

/** Reads a file as systemd reads an `EnvironmentFile`. Never throws. */
export function parseEnvironmentFile(text: string): { assignments: Assignment[]; ignored: IgnoredLine[] } {
  const assignments: Assignment[] = [];
  const ignored: IgnoredLine[] = [];
  for (const { 1: content = "", indices } of text.matchAll(LINE)) {
    const start = indices?.[1]?.[0] ?? 0;
    const shifted = ([from, to]: readonly [number, number] = [0, 0]): Span => span(start + from, start + to);
    const written = content.trimEnd();
    const wrong = IGNORED_FORMS.map(([form, pattern]) => ({ form, match: pattern.exec(written) })).find(
      ({ match }) => match,
    );
    const match = /^(\w+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|(.*))$/ds.exec(written);
    if (wrong?.match) {
      const { groups, indices: ranges } = wrong.match;
      ignored.push({
        form: wrong.form,
        name: groups?.name ?? "",
        at: shifted(ranges?.groups?.at),
        line: shifted([0, written.length]),
      });
    } else if (match) {
      const group = [2, 3, 4].find((index) => match[index] !== undefined) ?? 4;
      const value = (match[group] ?? "").replace(/\\\r?\n/g, "");
      assignments.push({
        name: match[1] ?? "",
        nameAt: shifted(match.indices?.[1]),
        value,
        valueAt: shifted(match.indices?.[group]),
      });
    }
  }
  return { assignments, ignored };
}
