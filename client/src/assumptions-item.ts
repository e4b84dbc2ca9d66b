import * as vscode from "vscode";
import { ASSUMED_NOTIFICATION, type AssumedParams } from "../../server/src/common/protocol";
import { changeAssumptions, productName, roleName } from "./commands/change-assumptions";
import { registerCommand } from "./commands/register";
import type { Server } from "./server";

const { t } = vscode.l10n;
const COMMAND = "rkeDoctor.changeAssumptions";

/** Shows in the status bar what the active file is judged as. */
export class AssumptionsItem implements vscode.Disposable {
  private readonly byUri = new Map<string, AssumedParams>();
  private readonly item = vscode.window.createStatusBarItem("assumptions", vscode.StatusBarAlignment.Right, 101);
  private readonly subscriptions: vscode.Disposable;

  constructor(server: Server) {
    this.item.name = t("RKE Doctor: Product, Role and Version");
    this.item.command = COMMAND;
    this.item.tooltip = t("What RKE Doctor judges this file as. Click to change it.");
    server.onNotification<AssumedParams>(ASSUMED_NOTIFICATION, (params) => {
      this.byUri.set(params.uri, params);
      this.update();
    });
    this.subscriptions = vscode.Disposable.from(
      this.item,
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && this.byUri.delete(uri.toString())),
      registerCommand(COMMAND, async () => {
        const { uri, assumed, versions = [] } = this.active() ?? {};
        if (uri === undefined || !assumed) throw new Error(t("Open a config of RKE1, RKE2 or K3s first."));
        await changeAssumptions(server, uri, assumed, versions);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private active(): AssumedParams | undefined {
    return this.byUri.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
  }

  private update(): void {
    const assumed = this.active()?.assumed;
    const isNode = assumed?.product !== "rke1";
    void vscode.commands.executeCommand("setContext", "rkeDoctor.judgedAs", assumed && (isNode ? "node" : "cluster"));
    if (!assumed) return this.item.hide();
    const parts = [productName(assumed), ...(isNode ? [roleName(assumed)] : []), assumed.version ?? t("any version")];
    this.item.text = `$(server) ${parts.join(" · ")}`;
    this.item.show();
  }
}
