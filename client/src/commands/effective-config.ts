import * as vscode from "vscode";
import { EFFECTIVE_CONFIG_REQUEST, type DocumentParams } from "../../../server/src/common/protocol";
import type { ReadOnlyDocuments } from "../read-only-documents";
import type { Server } from "../server";
import { registerCommand } from "./register";

const { t } = vscode.l10n;

export function registerEffectiveConfig(server: Server, documents: ReadOnlyDocuments): vscode.Disposable {
  return registerCommand("rkeDoctor.showEffectiveConfig", async (given) => {
    const source = given instanceof vscode.Uri ? given : vscode.window.activeTextEditor?.document.uri;
    const params: DocumentParams = { uri: source?.toString() ?? "" };
    const merged = (): Promise<string | null> => server.request(EFFECTIVE_CONFIG_REQUEST, params);
    if (!source || (await merged()) === null)
      throw new Error(t("Open a config.yaml of RKE2 or K3s, or one of its drop-ins, first."));
    await documents.showBeside({
      name: `${t("Effective Config")}.yaml`,
      id: params.uri,
      isLive: true,
      content: async () => (await merged()) ?? `# ${t("The file is gone, or is no config of RKE2 or K3s any more.")}\n`,
    });
  });
}
