import picomatch from "picomatch/posix";
import * as vscode from "vscode";
import { OPENSSL_LANGUAGE_ID, YAML_LANGUAGE_ID } from "../../server/src/common/protocol";

const BORROWED_LANGUAGES: Readonly<Record<string, readonly string[]>> = {
  [YAML_LANGUAGE_ID]: ["yaml"],
  [OPENSSL_LANGUAGE_ID]: ["plaintext", "ini", "properties"],
};

/** The languages that one of ours may take a file from, or that any of ours may. */
export const borrowedBy = (ours: string | undefined): readonly string[] =>
  ours === undefined ? Object.values(BORROWED_LANGUAGES).flat() : (BORROWED_LANGUAGES[ours] ?? []);

const MEMORY_KEY = "languageChosenByUser";
const SAME_MOMENT_MS = 1000;

/** As VS Code reads the setting: in any case, and against the file's name unless the glob has a slash. */
function hasAssociation({ uri }: vscode.TextDocument): boolean {
  const set = vscode.workspace.getConfiguration("files", uri).inspect<Record<string, string>>("associations");
  const path = uri.fsPath.replaceAll("\\", "/");
  return Object.keys({ ...set?.globalValue, ...set?.workspaceValue, ...set?.workspaceFolderValue }).some(
    (glob) =>
      glob !== "" &&
      picomatch(glob.includes("/") ? glob : `**/${glob}`, { nocase: true, dot: true, nonegate: true })(path),
  );
}

/** Knows which documents have a language that the user chose, by hand or in `files.associations`. */
export class LanguageChoices {
  /** A choice for an unsaved buffer ends with it. For a file, it outlives the window. */
  private readonly untitled = new WeakSet<vscode.TextDocument>();
  private readonly chosenAt = new Map<string, number>();

  constructor(private readonly memory: vscode.Memento) {}

  has(document: vscode.TextDocument): boolean {
    return this.untitled.has(document) || this.files.includes(document.uri.toString()) || hasAssociation(document);
  }

  /** The document's language changed from `before`, and not by our doing. `due` is ours for it, if that is known. */
  changed(document: vscode.TextDocument, before: string, due: string | undefined): void {
    const uri = document.uri.toString();
    if (document.isUntitled) {
      // VS Code guesses the language of a new buffer by itself.
      if (before !== "plaintext") this.untitled.add(document);
      return;
    }
    const others = this.files.filter((other) => other !== uri);
    this.files = borrowedBy(due).includes(document.languageId) ? [...others, uri] : others;
    this.chosenAt.set(uri, Date.now());
  }

  /** Just before it tells of a change to the setting, VS Code resets every open file's language. Nobody chose that. */
  associationsChanged(): void {
    this.files = this.files.filter((uri) => Date.now() - (this.chosenAt.get(uri) ?? 0) > SAME_MOMENT_MS);
    this.chosenAt.clear();
  }

  private get files(): string[] {
    return this.memory.get<string[]>(MEMORY_KEY, []);
  }

  private set files(uris: string[]) {
    void this.memory.update(MEMORY_KEY, uris);
  }
}
