import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import type { InspectResult } from "../common/certificate-protocol";
import { baseNameOf } from "../common/file-names";
import { detailsOf } from "../domains/certificates/details";
import { nameWithin, placeIn } from "../domains/certificates/relations";
import { shownAt } from "../domains/certificates/shown-blocks";
import { titleOf } from "../domains/certificates/summary";
import type { SourceFile } from "../embedding/fragment";
import type { Host } from "../workspace/host";
import type { Snapshot } from "../workspace/snapshot";
import { holdingsOf, type Held, type Holdings } from "./holdings";

export const holdsNothing = (): string => t("it holds no certificate, request or key");

/** `name` is what the reader calls the file. */
export const fullDecoding = (held: readonly Held[], name: string, snapshot: Snapshot): string =>
  held.map(({ block, format }) => detailsOf(block, [placeIn(name, block), format], snapshot)).join("\n");

export const failure = (name: string, problem: string): InspectResult => ({
  state: "failed",
  message: t("{0} cannot be decoded: {1}.", printable(name), problem),
});

function resultOf(holdings: Holdings, name: string, snapshot: Snapshot): InspectResult {
  if (holdings.state === "locked") return holdings;
  if (holdings.state === "unreadable") return failure(name, holdings.problem);
  const [first, second] = holdings.held;
  if (!first) return failure(name, holdsNothing());
  const title = second ? printable(baseNameOf(name)) : titleOf(first.block);
  return { state: "decoded", title, text: fullDecoding(holdings.held, name, snapshot) };
}

/** Decodes the block at an offset, or else the whole file. */
export async function inspectFile(
  file: SourceFile,
  { offset, password = "" }: { readonly offset?: number; readonly password?: string },
  host: Host,
  snapshot: Snapshot,
): Promise<InspectResult> {
  const holdings = await holdingsOf(file, host, { password });
  const chosen = offset === undefined ? undefined : shownAt(file, offset);
  const name = nameWithin(snapshot.root, file.path);
  if (!chosen || holdings.state !== "open") return resultOf(holdings, name, snapshot);
  const held = holdings.held.filter(({ block }) => chosen.blocks.includes(block));
  return resultOf({ state: "open", held }, name, snapshot);
}

/** It is read as prose: the indentation and quotes around a copied value are no damage. */
export async function inspectPasted(
  text: string,
  password: string | undefined,
  host: Host,
  snapshot: Snapshot,
): Promise<InspectResult> {
  const file: SourceFile = { path: "clipboard:pasted.txt", text, encoding: "utf-8" };
  return resultOf(await holdingsOf(file, host, { password: password ?? "" }), t("Clipboard"), snapshot);
}
