import type { Host } from "./host";
import { joinPath, relativeTo } from "./paths";

// Not what .gitignore lists: certificates and state files usually are there.
const SKIPPED_FOLDERS = new Set([
  ".git",
  ".hg",
  ".svn",
  "node_modules",
  ".terraform",
  ".venv",
  "__pycache__",
  ".tox",
  ".vagrant",
]);
const BINARY_FILE =
  /\.(?:png|jpe?g|gif|ico|webp|pdf|zip|gz|tgz|bz2|xz|zst|tar|7z|jar|iso|img|qcow2|rpm|deb|exe|dll|so|woff2?|ttf|mp4|vsix|db)$/i;

/** Whether a scan of `folder` would pass over `path`. */
export const isSkippedIn = (folder: string, path: string): boolean =>
  relativeTo(folder, path)
    .split("/")
    .some((name) => SKIPPED_FOLDERS.has(name));

export interface ScanEntry {
  readonly path: string;
  /** Set for a folder that could not be listed. */
  readonly problem?: string;
}

/** The files below a folder, in a stable order. A link to a folder is not followed, so there are no loops. */
export function* scanFolder(host: Host, top: string): Generator<ScanEntry> {
  function* walk(folder: string, realFolder: string): Generator<ScanEntry> {
    let names: string[];
    try {
      names = host.list(folder).sort();
    } catch (error) {
      yield { path: folder, problem: (error as Error).message };
      return;
    }
    for (const name of names) {
      if (SKIPPED_FOLDERS.has(name) || BINARY_FILE.test(name)) continue;
      const path = joinPath(folder, name);
      const kind = host.stat(path)?.kind;
      if (kind === "file") yield { path };
      else if (kind === "folder" && host.realPath(path) === joinPath(realFolder, name))
        yield* walk(path, joinPath(realFolder, name));
    }
  }
  yield* walk(top, host.realPath(top));
}
