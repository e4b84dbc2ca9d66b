import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../../harness/waiting";
import { rangeOf } from "./editing";

const { executeCommand } = vscode.commands;

export const extension = () => vscode.extensions.getExtension("rke-doctor.rke-doctor")!;

/** Each as `severity rule line:column-line:column`, counted from 1. */
export function findingsOf({ uri }: { uri: vscode.Uri }) {
  const place = ({ line, character }: vscode.Position) => `${line + 1}:${character + 1}`;
  return vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === "rke-doctor")
    .map(({ severity, code, range }) => {
      const rule = typeof code === "object" ? code.value : code;
      return `${vscode.DiagnosticSeverity[severity]} ${rule} ${place(range.start)}-${place(range.end)}`;
    });
}

/** An empty list proves something only after the document has had findings. */
export const expectFindings = (document: { uri: vscode.Uri }, expected: string[]) =>
  eventually(() => assert.deepEqual(findingsOf(document), expected));

export const expectLanguage = (document: vscode.TextDocument, expected: string) =>
  eventually(() => assert.equal(document.languageId, expected));

export const hoverOn = (document: vscode.TextDocument, text: string) =>
  eventually(async () => {
    const { start } = rangeOf(document, text);
    const hovers = await executeCommand<vscode.Hover[]>("vscode.executeHoverProvider", document.uri, start);
    assert.equal(hovers.length, 1, `hovers on ${text}`);
    return { markdown: (hovers[0].contents[0] as vscode.MarkdownString).value, range: hovers[0].range! };
  });

export const actionsOn = (document: vscode.TextDocument, text: string, kind = "quickfix") =>
  eventually(async () => {
    const args = [document.uri, rangeOf(document, text), kind];
    const actions = await executeCommand<vscode.CodeAction[]>("vscode.executeCodeActionProvider", ...args);
    assert.notEqual(actions.length, 0, `No action on ${text}`);
    return actions;
  });

export async function runAction(document: vscode.TextDocument, text: string, title: string, kind?: string) {
  const actions = await actionsOn(document, text, kind);
  const action = actions.find((candidate) => candidate.title === title);
  assert.ok(action, `"${title}" is not among: ${actions.map((other) => other.title).join("; ")}`);
  if (action.edit) assert.ok(await vscode.workspace.applyEdit(action.edit));
  if (action.command) await executeCommand(action.command.command, ...(action.command.arguments ?? []));
}

export const labelOf = ({ label }: vscode.CompletionItem) => (typeof label === "string" ? label : label.label);

/** Without the words of the document, which VS Code offers when nobody else answers. */
export const completionsAt = ({ uri }: vscode.TextDocument, position: vscode.Position) =>
  eventually(async () => {
    const list = await executeCommand<vscode.CompletionList>("vscode.executeCompletionItemProvider", uri, position);
    const items = list.items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text);
    assert.notEqual(items.length, 0, "No completion");
    return items;
  });

/** Inserts a completion through the editor's snippet engine, which indents it as accepting it would. */
export async function accept(document: vscode.TextDocument, position: vscode.Position, label: string) {
  const items = await completionsAt(document, position);
  const item = items.find((candidate) => labelOf(candidate) === label);
  assert.ok(item, `"${label}" is not among: ${items.map(labelOf).join("; ")}`);
  const range = item.range && "replacing" in item.range ? item.range.replacing : item.range;
  const editor = await vscode.window.showTextDocument(document);
  assert.ok(await editor.insertSnippet(item.insertText as vscode.SnippetString, range));
  await executeCommand("leaveSnippet");
}
