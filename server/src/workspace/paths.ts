import { posix } from "node:path";

/** False for the URI of a buffer that has no file. */
export const isAbsolute = (path: string): boolean => /^(?:[A-Za-z]:)?\//.test(path);

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0)) || "/";

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);

/** Whether creating or deleting a path could alter the names in a folder. */
export const affectsListing = (changed: string, folder: string): boolean =>
  isWithin(changed, folder) || folderOf(changed) === folder;

export function joinPath(folder: string, relative: string): string {
  // Normalising would drop the second slash that starts a Windows network path.
  return (folder.startsWith("//") ? "/" : "") + posix.join(folder, relative);
}

/** `joinPath` for a plain name, without the cost of normalising. */
export const pathIn = (folder: string, name: string): string => (folder.endsWith("/") ? folder : `${folder}/`) + name;

/** `path` must be within `folder`. */
export const relativeTo = (folder: string, path: string): string => path.slice(folder.length).replace(/^\//, "");

/** A folder, then each folder above it. */
export function* foldersUpFrom(start: string): Generator<string> {
  for (let folder = start; ; folder = folderOf(folder)) {
    yield folder;
    if (folder === "/" || !folder.includes("/")) return;
  }
}
