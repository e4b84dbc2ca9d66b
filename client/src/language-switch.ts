import * as vscode from "vscode";
import { SETTINGS_SECTION, type RecognisedParams } from "../../server/src/common/protocol";
import { borrowedBy, LanguageChoices } from "./language-choices";

const SETTING = "switchLanguage";

const isEnabledFor = (document: vscode.TextDocument): boolean =>
  vscode.workspace.getConfiguration(SETTINGS_SECTION, document.uri).get(SETTING, true);

/**
 * Gives recognised files our own language, so that another YAML extension does not report on them as well.
 * A language that the user chose stays.
 */
export class LanguageSwitch implements vscode.Disposable {
  /** The language that each recognised document is due. */
  private readonly due = new WeakMap<vscode.TextDocument, string>();
  /** A change of language closes and reopens the same document object. */
  private readonly languages = new WeakMap<vscode.TextDocument, string>();
  /** The language that each switched document had. */
  private readonly originals = new WeakMap<vscode.TextDocument, string>();
  private readonly choices: LanguageChoices;
  private readonly listeners: vscode.Disposable;

  constructor(memory: vscode.Memento) {
    this.choices = new LanguageChoices(memory);
    for (const document of vscode.workspace.textDocuments) this.languages.set(document, document.languageId);
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => this.opened(document)),
      vscode.workspace.onDidChangeConfiguration((event) => this.configured(event)),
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

  private opened(document: vscode.TextDocument): void {
    const before = this.languages.get(document);
    this.languages.set(document, document.languageId);
    if (before !== undefined && before !== document.languageId)
      this.choices.changed(document, before, this.due.get(document));
  }

  private configured(event: vscode.ConfigurationChangeEvent): void {
    if (event.affectsConfiguration("files.associations")) this.choices.associationsChanged();
    else if (!event.affectsConfiguration(`${SETTINGS_SECTION}.${SETTING}`)) return;
    for (const document of vscode.workspace.textDocuments) void this.apply(document);
  }

  private async apply(document: vscode.TextDocument): Promise<void> {
    const ours = this.due.get(document);
    if (ours === undefined || this.choices.has(document)) return;
    const [from, to] = isEnabledFor(document) ? [borrowedBy(ours), ours] : [[ours], this.originals.get(document)];
    if (to === undefined || !from.includes(document.languageId)) return;
    if (to === ours) this.originals.set(document, document.languageId);
    this.languages.set(document, to);
    await vscode.languages.setTextDocumentLanguage(document, to);
  }
}
