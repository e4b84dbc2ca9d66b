import assert from "node:assert/strict";
import * as vscode from "vscode";

/** The first place where `text` stands. */
export function rangeOf(document: vscode.TextDocument, text: string) {
  const start = document.getText().indexOf(text);
  assert.notEqual(start, -1, `The document does not hold ${text}`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

export const endOf = (document: vscode.TextDocument) => document.positionAt(document.getText().length);

/** The text with LF, which an empty file does not get on Windows. */
export const textOf = (document: vscode.TextDocument) => document.getText().replaceAll("\r\n", "\n");

/** Leaves the document unsaved. */
export async function replace(document: vscode.TextDocument, text: string, replacement: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, text), replacement);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function runAt(document: vscode.TextDocument, position: vscode.Position, command: string) {
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(position, position) });
  await vscode.commands.executeCommand(command);
}
