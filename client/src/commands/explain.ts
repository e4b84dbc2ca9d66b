import * as vscode from "vscode";
import {
  EXPLAIN_COMMAND,
  EXPLAIN_REQUEST,
  RULES_REQUEST,
  type ExplainParams,
  type RuleSummary,
} from "../../../server/src/common/protocol";
import type { Server } from "../server";

const SCHEME = "rke-doctor-rule";

async function pickRule(server: Server): Promise<string | undefined> {
  const items = server
    .request<RuleSummary[]>(RULES_REQUEST)
    .then((rules) => rules.map(({ id, title }) => ({ label: id, description: title })));
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: vscode.l10n.t("Choose a rule to explain"),
    matchOnDescription: true,
  });
  return picked?.label;
}

/** Shows a rule's page beside the editor. The text comes from the server, so it works offline. */
export function registerExplain(server: Server): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      async provideTextDocumentContent({ path }) {
        const params: ExplainParams = { rule: path.replace(/^\/|\.md$/g, "") };
        return (
          (await server.request<string | null>(EXPLAIN_REQUEST, params)) ?? vscode.l10n.t("There is no such rule.")
        );
      },
    }),
    vscode.commands.registerCommand(EXPLAIN_COMMAND, async (given: unknown) => {
      const rule = typeof given === "string" ? given : await pickRule(server);
      if (rule === undefined) return;
      await vscode.commands.executeCommand(
        "markdown.showPreviewToSide",
        vscode.Uri.from({ scheme: SCHEME, path: `/${rule}.md` }),
      );
    }),
  );
}
