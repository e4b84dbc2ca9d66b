import type { Connection } from "vscode-languageserver";
import {
  ASSUME_REQUEST,
  EFFECTIVE_CONFIG_REQUEST,
  type AssumeParams,
  type AssumeResult,
  type DocumentParams,
} from "../common/protocol";
import { effectiveTextOf, settingsWithChoice } from "../features/assumptions";
import { orRefusal } from "./refusals";
import type { Session } from "./session";
import { pathOf, uriOf } from "./uris";

export function answerAssumptionRequests(connection: Connection, session: Session): void {
  connection.onRequest(ASSUME_REQUEST, (params: AssumeParams) =>
    orRefusal((): AssumeResult | null => {
      const checked = session.checked(params.uri);
      if (!checked) return null;
      const { path, text } = settingsWithChoice(checked.analysis, params);
      return { uri: uriOf(path), text };
    }),
  );
  connection.onRequest(EFFECTIVE_CONFIG_REQUEST, ({ uri }: DocumentParams): string | null => {
    // The view may stay open after its source has been closed.
    const { file } = session.workspace.readOnce(pathOf(uri));
    return (file && effectiveTextOf(session.check(uri, file).analysis)) ?? null;
  });
}
