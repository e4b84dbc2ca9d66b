/** Each text is a function, so that it is translated when it is shown and a lookup translates only one. */
export type Texts = Readonly<Record<string, () => string>>;

/**
 * The name of the entry that covers a path: the path itself, else its longest suffix. A suffix is written with its
 * leading dot, which keeps `.ssh_key_path` apart from the top-level key.
 */
export function entryFor(table: Readonly<Record<string, unknown>>, path: string): string | undefined {
  for (let start = 0; start >= 0; start = path.indexOf(".", start + 1)) {
    const name = path.slice(start);
    if (Object.hasOwn(table, name)) return name;
  }
  return undefined;
}
