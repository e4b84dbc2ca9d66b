import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { eventually } from "../../harness/waiting";

/** A test's own folder in the workspace. The editors and settings that the test leaves are undone after it. */
export class Sandbox {
  private readonly folder: vscode.Uri;
  private readonly changedSettings = new Set<string>();

  constructor(name: string) {
    this.folder = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
  }

  /** Behind the editor's back, as git or another program would. */
  write(name: string, text: string) {
    const uri = vscode.Uri.joinPath(this.folder, name);
    mkdirSync(dirname(uri.fsPath), { recursive: true });
    writeFileSync(uri.fsPath, text);
    return uri;
  }

  /** On Linux the editor's watcher misses a folder that is made in a new one before it has seen that. */
  async makeWatchedFolder(name: string) {
    const seen = new Set<string>();
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    watcher.onDidCreate(({ fsPath }) => seen.add(fsPath));
    let folder = this.folder.fsPath;
    for (const part of ["", ...name.split("/")]) {
      folder = join(folder, part);
      mkdirSync(folder, { recursive: true });
      let attempt = 0;
      await eventually(() => {
        writeFileSync(join(folder, `probe-${++attempt}`), "");
        assert.ok(
          [...seen].some((path) => dirname(path) === folder),
          `${folder} is not watched`,
        );
      });
    }
    watcher.dispose();
  }

  delete(name: string) {
    rmSync(vscode.Uri.joinPath(this.folder, name).fsPath);
  }

  async open(name: string, text: string) {
    const document = await vscode.workspace.openTextDocument(this.write(name, text));
    await vscode.window.showTextDocument(document, { preview: false });
    return document;
  }

  async set(setting: string, value: unknown) {
    this.changedSettings.add(setting);
    await vscode.workspace.getConfiguration().update(setting, value, vscode.ConfigurationTarget.Global);
  }

  async leave() {
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    }
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    for (const setting of [...this.changedSettings]) await this.set(setting, undefined);
  }
}
