import { t } from "@vscode/l10n";
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { Host } from "../workspace/host";
import { finishesWithin } from "./time-limit";

/** An absolute path in the form that analysis uses. */
export function toHostPath(native: string, from = "."): string {
  const absolute = resolve(from, native);
  // VS Code writes drive letters in lower case, and Node in either.
  return sep === "/" ? absolute : absolute.replaceAll(sep, "/").replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

/** The cause of a failed file operation, without the path, which the caller names. */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "EACCES" || code === "EPERM") return t("permission denied");
  if (code === "EROFS") return t("the file system is read-only");
  return code === "ENOSPC" ? t("the disk is full") : (code ?? message);
}

function explained<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw new Error(causeOf(error), { cause: error });
  }
}

export const nodeHost: Host = {
  stat(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats && { kind: stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other", size: stats.size };
    } catch {
      // A loop of links, a closed folder above, or a name that is too long: there is nothing that we could read.
      return undefined;
    }
  },
  readFile: (path) => explained(() => readFileSync(path)),
  list: (path) => explained(() => readdirSync(path)),
  realPath(path) {
    try {
      return toHostPath(realpathSync(path));
    } catch {
      const parent = toHostPath("..", path);
      return parent === path
        ? path
        : `${nodeHost.realPath(parent).replace(/\/$/, "")}/${path.slice(path.lastIndexOf("/") + 1)}`;
    }
  },
  now: () => new Date(),
  finishesWithin,
};
