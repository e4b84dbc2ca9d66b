import { closestName, foldName } from "../../../base/suggest";
import { visit, type Scalar, type YamlNode } from "../../../syntax/yaml/tree";
import { lineageOf, type Catalogue, type Field } from "./catalogue";
import type { Setting } from "./setting";

/** A pair whose key the catalogue lacks at that place. Through an alias it may be read into several holders. */
export interface StrayPair {
  readonly key: Scalar;
  readonly value: YamlNode;
  readonly holder: Setting;
  readonly holders: Setting[];
}

export interface UnknownKey extends StrayPair {
  /** The key beside it that was probably meant. */
  readonly misspells?: Field;
  /** The key is real, and belongs here instead. */
  readonly belongsAt?: Field;
  /** The key that was meant is not given as well, so renaming repairs the file. */
  readonly canRename: boolean;
}

export const startsWithNoBreakSpace = (key: Scalar): boolean =>
  key.style === "plain" && /^[\u00a0\u3000]/.test(key.text);

export function holdsAnchor(value: YamlNode): boolean {
  let found = false;
  visit(value, (node) => (found ||= node.anchor !== undefined));
  return found;
}

/** Among the places where a key of this name is valid, the one that the fewest moves reach. */
function nearestHome(name: string, holder: Setting, catalogue: Catalogue): Field | undefined {
  const here = lineageOf(holder.field);
  const folded = foldName(name);
  let nearest: Field | undefined;
  let fewestMoves = Infinity;
  for (const field of catalogue.fields) {
    if (field.name.length > name.length + 4 || foldName(field.name) !== folded) continue;
    const there = lineageOf(field.parent);
    const shared = here.filter((step, index) => step === there[index]).length;
    const moves = here.length + there.length - 2 * shared;
    if (moves < fewestMoves) [nearest, fewestMoves] = [field, moves];
    else if (moves === fewestMoves) nearest = undefined;
  }
  // A short, common name says little about a place far away.
  return fewestMoves <= (folded.length > 8 ? 4 : 2) ? nearest : undefined;
}

/** A value that was given under a wrong name or place is not missing, and its default is not what the user wants. */
function markAsMeant(holder: Setting, field: Field): Setting | undefined {
  const meant = holder.get(field.name);
  if (meant.state !== "absent") return undefined;
  meant.state = "invalid";
  (holder.members ??= new Map<string, Setting>()).set(field.name, meant);
  return meant;
}

function markHome(root: Setting, home: Field): void {
  if (/\[\]|\*/.test(home.path) || home.required) return;
  let holder = root;
  for (const step of lineageOf(home.parent)) {
    const next = holder.get(step.name);
    (holder.members ??= new Map<string, Setting>()).set(step.name, next);
    holder = next;
  }
  markAsMeant(holder, home);
}

/** The known name that an unknown one was meant as, in a format without nesting. */
export function intendedName(
  written: string,
  names: readonly string[],
  synonyms: Readonly<Record<string, string>>,
): string | undefined {
  const folded = foldName(written);
  const synonym = Object.hasOwn(synonyms, folded) ? names.find((name) => name === synonyms[folded]) : undefined;
  return synonym ?? closestName(written, names);
}

function guess(
  stray: StrayPair,
  catalogue: Catalogue,
  synonyms: Readonly<Record<string, string>>,
): Partial<UnknownKey> {
  const { key, holder } = stray;
  if (holder.shape.kind !== "object") return {};
  const { fields, folded } = holder.shape;
  const name = foldName(key.text);
  const sure = folded.get(name) ?? (Object.hasOwn(synonyms, name) ? fields.get(synonyms[name] ?? "") : undefined);
  if (sure) return { misspells: sure };
  const belongsAt = nearestHome(key.text, holder, catalogue);
  return belongsAt ? { belongsAt } : { misspells: fields.get(closestName(key.text, fields.keys()) ?? "") };
}

/** Finds what each stray key was meant to be, and keeps other rules from reporting its absence as well. */
export function explainUnknownKeys(
  strays: readonly StrayPair[],
  root: Setting,
  catalogue: Catalogue,
  synonyms: Readonly<Record<string, string>> = {},
): UnknownKey[] {
  const guesses = new Map<string, Partial<UnknownKey>>();
  return strays.flatMap((stray): UnknownKey[] => {
    if (startsWithNoBreakSpace(stray.key)) {
      root.gaps = "invalid";
      return [{ ...stray, canRename: false }];
    }
    const place = `${stray.holder.field?.path} ${stray.key.text}`;
    const { misspells, belongsAt } = guesses.get(place) ?? guess(stray, catalogue, synonyms);
    guesses.set(place, { misspells, belongsAt });
    if (stray.value.anchor !== undefined && (!misspells || stray.holder === root)) return [];
    if (!misspells && !belongsAt && holdsAnchor(stray.value)) return [];
    if (belongsAt) markHome(root, belongsAt);
    const canRename = misspells !== undefined && stray.holder.members?.get(misspells.name)?.key === undefined;
    for (const holder of misspells ? stray.holders : []) {
      const meant = misspells && holder.shape === stray.holder.shape ? markAsMeant(holder, misspells) : undefined;
      if (meant) meant.misspeltAs = stray.key;
    }
    return [{ ...stray, misspells, belongsAt, canRename }];
  });
}
