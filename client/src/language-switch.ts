import * as vscode from "vscode";
import { SETTINGS_SECTION, type RecognisedParams } from "../../server/src/common/protocol";

const SETTING = "switchLanguage";
const BORROWED_LANGUAGE = "yaml";
const CHOSEN_BY_USER = "languageChosenByUser";

const isEnabledFor = (document: vscode.TextDocument): boolean =>
  vscode.workspace.getConfiguration(SETTINGS_SECTION, document.uri).get(SETTING, true);

function hasAssociation(document: vscode.TextDocument): boolean {
  const associations = vscode.workspace
    .getConfiguration("files", document.uri)
    .inspect<Record<string, string>>("associations");
  const globs = [associations?.globalValue, associations?.workspaceValue, associations?.workspaceFolderValue].flatMap(
    (set) => Object.keys(set ?? {}),
  );
  return globs.some(
    (glob) => vscode.languages.match({ pattern: glob.includes("/") ? glob : `**/${glob}` }, document) > 0,
  );
}

/**
 * Gives recognised files our own language, so that another YAML extension does not report on them as well.
 * A language that the user chose, by hand or in `files.associations`, stays.
 */
export class LanguageSwitch implements vscode.Disposable {
  /** The language that each recognised document is due. */
  private readonly due = new WeakMap<vscode.TextDocument, string>();
  /** A change of language closes and reopens the same document object. */
  private readonly languages = new WeakMap<vscode.TextDocument, string>();
  private readonly switched = new WeakSet<vscode.TextDocument>();
  /** Unsaved buffers whose language the user chose. For files, the choice outlives the window. */
  private readonly keptUntitled = new WeakSet<vscode.TextDocument>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly memory: vscode.Memento) {
    for (const document of vscode.workspace.textDocuments) this.languages.set(document, document.languageId);
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => this.opened(document)),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration(`${SETTINGS_SECTION}.${SETTING}`)) return;
        for (const document of vscode.workspace.textDocuments) void this.apply(document);
      }),
    );
  }

  async recognised({ uri, languageId }: RecognisedParams): Promise<void> {
    const document = vscode.workspace.textDocuments.find((candidate) => candidate.uri.toString() === uri);
    if (!document) return;
    this.due.set(document, languageId);
    await this.apply(document);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private get chosenByUser(): string[] {
    return this.memory.get<string[]>(CHOSEN_BY_USER, []);
  }

  private opened(document: vscode.TextDocument): void {
    const before = this.languages.get(document);
    this.languages.set(document, document.languageId);
    if (before === undefined || before === document.languageId) return;
    const uri = document.uri.toString();
    // VS Code guesses the language of a new buffer by itself.
    if (document.isUntitled && before === "plaintext") return;
    const others = this.chosenByUser.filter((other) => other !== uri);
    if (document.isUntitled) this.keptUntitled.add(document);
    else void this.memory.update(CHOSEN_BY_USER, document.languageId === BORROWED_LANGUAGE ? [...others, uri] : others);
  }

  private async apply(document: vscode.TextDocument): Promise<void> {
    const ours = this.due.get(document);
    const isChosen =
      this.keptUntitled.has(document) ||
      this.chosenByUser.includes(document.uri.toString()) ||
      hasAssociation(document);
    if (ours === undefined || isChosen) return;
    const [from, to] = isEnabledFor(document) ? [BORROWED_LANGUAGE, ours] : [ours, BORROWED_LANGUAGE];
    if (document.languageId !== from || (to === BORROWED_LANGUAGE && !this.switched.has(document))) return;
    this.switched.add(document);
    this.languages.set(document, to);
    await vscode.languages.setTextDocumentLanguage(document, to);
  }
}
