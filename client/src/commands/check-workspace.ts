import * as vscode from "vscode";
import {
  CHECK_PROGRESS_NOTIFICATION,
  CHECK_WORKSPACE_REQUEST,
  type CheckProgressParams,
  type CheckWorkspaceResult,
} from "../../../server/src/common/protocol";
import type { Server } from "../server";
import { plainMessage, registerCommand } from "./register";

const { t } = vscode.l10n;
const NAMED_SKIPS = 3;

function summarise({ files, findings, skipped }: CheckWorkspaceResult): void {
  const counts =
    files === 0
      ? t("No file in this workspace is of a kind that RKE Doctor knows.")
      : t("Files checked: {0}. Findings: {1}.", files, findings);
  if (skipped.length === 0) return void vscode.window.showInformationMessage(counts);
  const names = skipped.slice(0, NAMED_SKIPS).join("; ") + (skipped.length > NAMED_SKIPS ? "; …" : "");
  void vscode.window.showWarningMessage(
    plainMessage(t("{0} Could not be read ({1}): {2}", counts, skipped.length, names)),
  );
}

export function registerCheckWorkspace(server: Server): vscode.Disposable {
  let current: vscode.Progress<{ message: string }> | undefined;
  server.onNotification<CheckProgressParams>(CHECK_PROGRESS_NOTIFICATION, ({ scanned }) =>
    current?.report({ message: t("Files read: {0}", scanned) }),
  );
  return registerCommand("rkeDoctor.checkWorkspace", async () => {
    if (!vscode.workspace.workspaceFolders?.length)
      throw new Error(t("Open a folder first: there is no workspace to check."));
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: t("Checking the workspace"),
      cancellable: true,
    };
    const result = await vscode.window.withProgress(options, (progress, token) => {
      current = progress;
      return server.request<CheckWorkspaceResult>(CHECK_WORKSPACE_REQUEST, {}, token);
    });
    summarise(result);
    if (result.findings > 0) await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
  });
}
