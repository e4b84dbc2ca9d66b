import {
  CodeLensRefreshRequest,
  LSPErrorCodes,
  ResponseError,
  type CodeLens,
  type Connection,
} from "vscode-languageserver";
import { perObject } from "../base/lazy";
import { baseNameOf, CONFIG_FILE_NAME } from "../common/file-names";
import { lenses } from "../features/lenses";
import { rangeOf } from "./convert";
import type { Checked, Session } from "./session";

interface LensData {
  readonly uri: string;
  readonly version: number | undefined;
  readonly index: number;
}

const lensesOf = perObject(({ analysis }: Checked) => lenses(analysis));

/** VS Code would draw `$(name)` as an icon. */
const withoutIcons = (title: string): string => title.replace(/\$\([\w~-]+\)/g, "\\$&");

/** The list has only places. The editor asks for a title when its line comes into view. */
export function answerLensRequests(connection: Connection, session: Session): void {
  let hasTitles = false;
  session.onChange((path) => {
    if (!hasTitles || (path !== undefined && baseNameOf(path) !== CONFIG_FILE_NAME)) return;
    hasTitles = false;
    // Settings decide what counts as expiring. A client that cannot refresh keeps its titles.
    connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  });
  connection.onCodeLens(({ textDocument: { uri } }) => {
    const checked = session.checked(uri);
    if (!checked) return null;
    return lensesOf(checked).map(({ at }, index): CodeLens => {
      const data: LensData = { uri, version: checked.version, index };
      return { range: rangeOf(checked.lines(), { start: at.start, end: at.start }), data };
    });
  });
  connection.onCodeLensResolve(({ range, data }) => {
    const { uri, version, index } = data as LensData;
    const checked = session.checked(uri);
    const lens = checked && checked.version === version ? lensesOf(checked)[index] : undefined;
    if (!lens) return new ResponseError(LSPErrorCodes.ContentModified, uri);
    hasTitles = true;
    const title = withoutIcons(lens.title());
    return { range, command: { title, command: lens.command, arguments: [uri, ...(lens.arguments ?? [])] } };
  });
}
