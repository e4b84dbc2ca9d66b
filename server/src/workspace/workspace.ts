import { t } from "@vscode/l10n";
import { decodeText } from "../base/encoding";
import { LIMITS } from "../base/limits";
import { LineIndex } from "../base/lines";
import { textAt } from "../base/span";
import type { SourceFile } from "../embedding/fragment";
import type { Host } from "./host";
import { isAbsolute } from "./paths";

export type ReadResult = { readonly file: SourceFile } | { readonly file?: undefined; readonly problem?: string };

/** The files that analysis sees: the disk, covered by unsaved buffers. */
export class Workspace {
  private readonly buffers = new Map<string, SourceFile>();
  /** For open files, the line on which the saved bytes stop being UTF-8. */
  private readonly invalidLines = new Map<string, number | undefined>();

  constructor(readonly host: Host) {}

  setBuffer(path: string, text: string): SourceFile {
    const file: SourceFile = { path, text, encoding: "utf-8", invalidAt: this.invalidOffsetIn(path, text) };
    this.buffers.set(path, file);
    return file;
  }

  closeBuffer(path: string): void {
    this.buffers.delete(path);
    this.invalidLines.delete(path);
  }

  hasBuffer(path: string): boolean {
    return this.buffers.has(path);
  }

  changedOnDisk(path: string): void {
    this.invalidLines.delete(path);
    const buffer = this.buffers.get(path);
    if (buffer && buffer.invalidAt !== this.invalidOffsetIn(path, buffer.text)) this.setBuffer(path, buffer.text);
  }

  /** A file that is not there has no `problem`. */
  read(path: string): ReadResult {
    const buffer = this.buffers.get(path);
    return buffer ? { file: buffer } : this.readDisk(path);
  }

  private readDisk(path: string): ReadResult {
    const info = isAbsolute(path) ? this.host.stat(path) : undefined;
    if (!info) return {};
    // Reading a pipe or a device could block for ever.
    if (info.kind !== "file") return { problem: t("it is not a regular file") };
    if (info.size > LIMITS.fileBytes) return { problem: t("it is larger than {0} MB", LIMITS.fileBytes / 2 ** 20) };
    try {
      return { file: { path, ...decodeText(this.host.readFile(path)) } };
    } catch (error) {
      return { problem: error instanceof Error ? error.message : String(error) };
    }
  }

  /** An editor hands over decoded text, which hides that the tool will get GBK bytes. The saved file tells. */
  private invalidOffsetIn(path: string, text: string): number | undefined {
    if (!this.invalidLines.has(path)) {
      const saved = this.readDisk(path).file;
      const line =
        saved?.invalidAt === undefined ? undefined : new LineIndex(saved.text).positionAt(saved.invalidAt).line;
      this.invalidLines.set(path, line);
    }
    const line = this.invalidLines.get(path);
    if (line === undefined) return undefined;
    const at = new LineIndex(text).spanOf(line);
    const column = textAt(text, at).search(/\P{ASCII}/u);
    return column < 0 ? undefined : at.start + column;
  }
}
