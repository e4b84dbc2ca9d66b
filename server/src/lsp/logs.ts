import type { Connection } from "vscode-languageserver";
import { EXPLAIN_LOG_REQUEST, type ExplainLogParams } from "../common/log-protocol";
import { explainLog } from "../features/explain-log";
import { isAbsolute, joinPath } from "../workspace/paths";
import type { Session } from "./session";
import { pathOf } from "./uris";

export function answerLogRequests(connection: Connection, session: Session): void {
  connection.onRequest(EXPLAIN_LOG_REQUEST, ({ text, from }: ExplainLogParams): string | null => {
    const { roots, options } = session;
    const source = from && pathOf(from.uri);
    // Pasted text is taken to be about the open workspace.
    const pasted = roots.length > 0 ? joinPath(roots.at(-1) ?? "", "<pasted>") : "<pasted>";
    const path = source !== undefined && isAbsolute(source) ? source : pasted;
    const snapshot = session.snapshotFor(path);
    // A preview resolves a link from the first workspace folder only.
    const isLinkable = roots.length === 1 && snapshot.root === roots[0];
    const excerpt = { file: { path, text, encoding: "utf-8" as const }, firstLine: from?.line ?? 0 };
    return explainLog(excerpt, snapshot, options, isLinkable) ?? null;
  });
}
