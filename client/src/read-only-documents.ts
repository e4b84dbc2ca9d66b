import * as vscode from "vscode";

const SCHEME = "rke-doctor";

export interface ReadOnlyDocument {
  /** The tab's title. Its ending picks the language. */
  readonly name: string;
  /** Tells apart documents of one name. Showing the same name and id again reuses the tab. */
  readonly id: string;
  /** Whether its content follows from files, and is asked for again when one changes. */
  readonly isLive?: boolean;
  /** For a preview, which outlives its text document. */
  readonly isKept?: boolean;
  content(): string | Promise<string>;
}

const TYPING_PAUSE_MS = 300;

/** Text that we compute and the user cannot edit or save by mistake. It is kept only while its tab is open. */
export class ReadOnlyDocuments implements vscode.Disposable {
  private readonly shown = new Map<string, ReadOnlyDocument>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private timer: NodeJS.Timeout | undefined;
  private watcher: vscode.Disposable | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    this.changes,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changes.event,
      provideTextDocumentContent: (uri) =>
        this.shown.get(uri.toString())?.content() ??
        vscode.l10n.t("This view is from an earlier window. Open it again."),
    }),
    // A change of language closes a document too, and opens it again at once.
    vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
      if (isClosed && !this.shown.get(uri.toString())?.isKept) this.shown.delete(uri.toString());
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme !== SCHEME && this.refresh()),
  );

  /** Makes the document available at the URI that it returns. */
  register(document: ReadOnlyDocument): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${document.name.replaceAll("/", "∕")}`, query: document.id });
    const isKnown = this.shown.has(uri.toString());
    this.shown.set(uri.toString(), document);
    if (isKnown) this.changes.fire(uri);
    if (document.isLive) this.watcher ??= this.watchFiles();
    return uri;
  }

  async showBeside(document: ReadOnlyDocument): Promise<vscode.TextEditor> {
    // Beside nothing it would leave half the window empty, and beside another of its kind it would add a third column.
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    const takesOver = !activeTab || vscode.window.activeTextEditor?.document.uri.scheme === SCHEME;
    const viewColumn = takesOver ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
    return vscode.window.showTextDocument(this.register(document), { viewColumn });
  }

  private watchFiles(): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(() => this.refresh());
    return watcher;
  }

  /** Asks the live documents for their content again. */
  private refresh(): void {
    clearTimeout(this.timer);
    if (this.shown.size === 0) return;
    this.timer = setTimeout(() => {
      for (const [uri, { isLive }] of this.shown) if (isLive) this.changes.fire(vscode.Uri.parse(uri));
    }, TYPING_PAUSE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watcher?.dispose();
    this.subscriptions.dispose();
  }
}
