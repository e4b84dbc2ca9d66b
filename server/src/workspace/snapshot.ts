import type { SourceFile } from "../embedding/fragment";
import { isAbsolute, isWithin, joinPath } from "./paths";
import type { ReadResult, Workspace } from "./workspace";

/** One analysis's view of the workspace. It records every path asked for, so that a change there can repeat the analysis. */
export class Snapshot {
  private readonly asked = new Set<string>();

  /** Without a `root` the file stands alone, and no path inside it is followed. */
  constructor(
    private readonly workspace: Workspace,
    readonly root: string | undefined,
  ) {}

  now(): Date {
    return this.workspace.host.now();
  }

  read(path: string): ReadResult {
    this.asked.add(path);
    return this.workspace.read(path);
  }

  file(path: string): SourceFile | undefined {
    return this.read(path).file;
  }

  exists(path: string): boolean {
    this.asked.add(path);
    return this.workspace.hasBuffer(path) || this.workspace.host.stat(path) !== undefined;
  }

  /** Where a path written in a file leads from `folder`. Undefined if that is outside the root, even through a link. */
  follow(folder: string, written: string): string | undefined {
    const { root, workspace } = this;
    if (root === undefined || written.startsWith("~") || /[\\\0]/.test(written)) return undefined;
    const path = isAbsolute(written) ? joinPath(written, ".") : joinPath(folder, written);
    const staysInside = isWithin(root, path) && isWithin(workspace.host.realPath(root), workspace.host.realPath(path));
    return staysInside ? path : undefined;
  }

  /** Whether a change to a file or a folder could alter what was read. */
  dependsOn(changed: string): boolean {
    for (const path of this.asked) if (isWithin(changed, path)) return true;
    return false;
  }
}
