import * as vscode from "vscode";
import { registerExplain } from "./commands/explain";
import { LanguageSwitch } from "./language-switch";
import { Server } from "./server";
import { startWhenNeeded } from "./start-when-needed";

/** For other extensions, and for tests. */
export interface RkeDoctorApi {
  isServerStarted(): boolean;
}

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): RkeDoctorApi {
  const languageSwitch = new LanguageSwitch(context.workspaceState);
  const ours = new Server(context, (params) => void languageSwitch.recognised(params));
  server = ours;
  context.subscriptions.push(
    languageSwitch,
    startWhenNeeded(ours),
    registerExplain(ours),
    vscode.commands.registerCommand("rkeDoctor.restartServer", () => ours.restart()),
  );
  return { isServerStarted: () => ours.isStarted };
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
