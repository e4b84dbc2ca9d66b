import * as vscode from "vscode";

const REQUEST_CANCELLED = -32800;

/** Registers a command whose failure is shown as its own message. A cancelled one says nothing. */
export function registerCommand(id: string, run: (...args: unknown[]) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: unknown[]) => {
    try {
      await run(...args);
    } catch (error) {
      const { code, message } = error as { code?: unknown; message?: string };
      if (code !== REQUEST_CANCELLED && !(error instanceof vscode.CancellationError))
        void vscode.window.showErrorMessage(plainMessage(message ?? String(error)));
    }
  });
}

/** A notification turns `[text](command:...)` into a link, and messages quote names from strangers' files. */
export const plainMessage = (text: string): string => text.replaceAll("](", "]\u200b(");
