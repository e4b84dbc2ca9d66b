import { baseNameOf } from "../../common/file-names";
import { wholeFile, type Fragment } from "../../embedding/fragment";
import type { Indexer } from "../../workspace/folder-index";
import { folderOf, isAbsolute, isWithin, joinPath } from "../../workspace/paths";
import type { Snapshot } from "../../workspace/snapshot";
import type { IncludeFinder } from "./config";

/**
 * OpenSSL starts a relative path at its working folder, which we cannot know. We try the including file's, then the root.
 * `own` stands in for its file, so that what is found there is reported there.
 */
export function includeFinder(snapshot: Snapshot, own: Fragment): IncludeFinder {
  const fragmentAt = (path: string | undefined): Fragment[] => {
    if (path === own.file.path) return [own];
    const file = path === undefined ? undefined : snapshot.file(path);
    return file ? [wholeFile(file)] : [];
  };
  return (from, written) => {
    if (from.embedded || snapshot.root === undefined || !isAbsolute(from.file.path)) return undefined;
    for (const folder of [folderOf(from.file.path), snapshot.root]) {
      const path = snapshot.follow(folder, written);
      if (path === undefined || !snapshot.exists(path)) continue;
      const names = snapshot.list(path).filter((name) => /\.(?:cnf|conf)$/i.test(name));
      const files = [path, ...names.map((name) => snapshot.follow(path, name))].flatMap(fragmentAt);
      if (files.length > 0) return files;
    }
    return undefined;
  };
}

const INCLUDED_NAMES: Indexer<string[]> = {
  wants: (path) => /\.(?:cnf|conf|cfg|ext)$/i.test(path),
  summarise({ text }) {
    const paths = Array.from(text.matchAll(/^[ \t]*\.include[ \t=]+([^\s#]+)/gm), (match) => match[1] ?? "");
    return paths.length > 0 ? paths.map((path) => baseNameOf(joinPath(path.replace(/["']/g, ""), "."))) : undefined;
  },
};

/** The files with an `.include` of this file's name, or of its folder's. */
export function possibleIncluders({ file, embedded }: Fragment, snapshot: Snapshot): Fragment[] {
  if (embedded || snapshot.root === undefined || !isWithin(snapshot.root, file.path)) return [];
  const names = [baseNameOf(file.path), baseNameOf(folderOf(file.path))];
  return [...snapshot.search(INCLUDED_NAMES, snapshot.root)].flatMap(([path, included]) => {
    const includer = path !== file.path && included.some((name) => names.includes(name)) && snapshot.file(path);
    return includer ? [wholeFile(includer)] : [];
  });
}
