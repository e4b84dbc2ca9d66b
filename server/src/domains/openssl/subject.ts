import { perObject } from "../../base/lazy";
import { leadingNumber, type Entry, type Section } from "./config";
import { parseStringMask, type FieldValue } from "./field-values";
import type { Cnf } from "./model";
import { shortNameOf } from "./vocabulary";

/** `prompt = no` makes the section's values the subject. Otherwise they are questions. */
export type Dialect = "values" | "questions" | "unknown";

export interface Field {
  readonly entry: Entry;
  /** The key without its prefix and `+`. */
  readonly type: string;
  readonly shortName?: string;
  /** The line that gives the field's value, as far as the file has one. */
  readonly answer?: Entry;
}

/** A subject or attributes section, as one request section reads it. */
export interface FieldList {
  readonly request: Section;
  readonly section: Section;
  readonly isSubject: boolean;
  readonly dialect: Dialect;
  readonly fields: readonly Field[];
  /** The `_default`, `_value`, `_min` and `_max` lines. */
  readonly companions: readonly Entry[];
}

export const COMPANION = /_(?:default|value|min|max)$/;

export const fieldTypeOf = (key: string): string => key.replace(/^[^.,]*[.,](?=.)/, "").replace(/^\+/, "");

export function dialectOf({ config }: Cnf, request: Section): Dialect {
  const prompt = config.lookUp(request.name, "prompt")?.value;
  if (prompt ? !prompt.isKnown : config.isPartial) return "unknown";
  return prompt?.text === "no" ? "values" : "questions";
}

function fieldListOf(cnf: Cnf, request: Section, key: string): FieldList[] {
  const section = cnf.layout.target(request, key);
  if (!section) return [];
  const dialect = dialectOf(cnf, request);
  const isSubject = key === "distinguished_name";
  const entries = [...section.entries.values()];
  const fields = entries
    .filter((entry) => !COMPANION.test(entry.key.text))
    .map((entry): Field => {
      const { text } = entry.key;
      const type = isSubject ? fieldTypeOf(text) : text;
      const offered =
        cnf.config.lookUp(section.name, `${text}_value`) ?? cnf.config.lookUp(section.name, `${text}_default`);
      // An empty answer, or a dot, leaves the field out.
      const isGiven = dialect === "questions" && !/^\.?$/.test(offered?.value.text ?? "");
      return {
        entry,
        type,
        shortName: shortNameOf(type),
        answer: dialect === "values" ? entry : isGiven ? offered : undefined,
      };
    });
  const companions = entries.filter((entry) => COMPANION.test(entry.key.text));
  return [{ request, section, isSubject, dialect, fields, companions }];
}

export const fieldListsOf = perObject((cnf: Cnf): FieldList[] =>
  cnf.layout
    .sectionsOf("request")
    .flatMap((request) => ["distinguished_name", "attributes"].flatMap((key) => fieldListOf(cnf, request, key))),
);

/** A text for a field, with the settings that bear on it. One that we cannot see is taken at its most lenient. */
export function fieldValueOf({ config }: Cnf, list: FieldList, { entry, shortName }: Field, text: string): FieldValue {
  const utf8 = config.lookUp(list.request.name, "utf8")?.value;
  const limit = (suffix: string): number | undefined => {
    const line = config.lookUp(list.section.name, entry.key.text + suffix);
    return list.dialect === "questions" && line?.value.isKnown ? leadingNumber(line) : undefined;
  };
  return {
    shortName,
    text,
    isUtf8: utf8 ? !utf8.isKnown || utf8.text === "yes" : config.isPartial,
    mask: parseStringMask(config.lookUp(list.request.name, "string_mask")?.value.text ?? ""),
    leastBytes: limit("_min"),
    mostBytes: limit("_max"),
  };
}

/** The lines that give one field of the subject, by its short name. */
export const answersFor = (cnf: Cnf, shortName: string): Entry[] =>
  fieldListsOf(cnf)
    .filter(({ isSubject }) => isSubject)
    .flatMap(({ fields }) =>
      fields.flatMap((field) => (field.shortName === shortName && field.answer ? [field.answer] : [])),
    );

/** Whether a line's value is only shown to the user as a question. */
export const isQuestion = (cnf: Cnf, entry: Entry): boolean =>
  fieldListsOf(cnf).some(
    ({ dialect, fields }) => dialect !== "values" && fields.some((field) => field.entry === entry),
  );
