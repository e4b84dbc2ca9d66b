import { posix } from "node:path";
import { groupBy } from "../../../base/group";
import { perObject } from "../../../base/lazy";
import { lastAtOrBefore, touches } from "../../../base/span";
import { baseNameOf } from "../../../common/file-names";
import { extfileWriterFor } from "../../../embedding/extfile";
import { wholeFile, type Fragment } from "../../../embedding/fragment";
import { fragmentsOf } from "../../../embedding/fragments";
import { scriptOf } from "../../../embedding/script";
import type { Command } from "../../../syntax/shell/script";
import { isWithin } from "../../../syntax/shell/variables";
import type { Word } from "../../../syntax/shell/word";
import type { Snapshot } from "../../../workspace/snapshot";
import { fileNamedBy, pathFrom } from "../../shared/commands/paths";
import { opensslCallOf, valueOf } from "./options";

/** What a file holds when a command reads it: what an earlier command wrote, or else the workspace's copy. */
export type Source =
  { readonly writer: Command; readonly path?: undefined } | { readonly writer?: undefined; readonly path: string };

const ONLY_READS = /^(?:cat|echo|printf|ls|test|\[|chmod|chown|grep|rm|kubectl|base64)$/;
// The system's own file is no copy of a project's file with the same name.
const SYSTEM_CONFIG = /^\/(?:etc\/(?:ssl|pki\/tls)|usr|opt\/homebrew|System)\/(?:.*\/)?openssl\.cnf$/;

interface Write {
  readonly command: Command;
  readonly file: Word;
  /** It replaces all that the file held. */
  readonly isWhole: boolean;
}

function writesBy(command: Command): Write[] {
  const { program = "", args, redirections } = command;
  const call = opensslCallOf(command);
  const named = call
    ? ["out", "keyout"].flatMap((name) => valueOf(call, name) ?? [])
    : ONLY_READS.test(program)
      ? []
      : args;
  const isWhole = call !== undefined || (program === "tee" && !args.some(({ text }) => text.startsWith("-")));
  return [
    ...named.map((file) => ({ command, file, isWhole })),
    ...redirections
      .filter(({ operator }) => operator.includes(">"))
      .map(({ operator, target }) => ({ command, file: target, isWhole: /^1?>\|?$/.test(operator) })),
  ];
}

/** By the name of the file. Any program that we do not know may write the files that it is given. */
const writesIn = perObject((fragment: Fragment): ReadonlyMap<string, readonly Write[]> => {
  const writes = scriptOf(fragment).commands.flatMap(writesBy);
  return groupBy(
    writes.sort((a, b) => a.command.start - b.command.start),
    ({ file }) => baseNameOf(file.text),
  );
});

function isSameFile({ command, file }: Write, reader: Command, word: Word): boolean {
  if (command.directory.value === reader.directory.value)
    return posix.normalize(file.text) === posix.normalize(word.text);
  const path = pathFrom(command, file.text);
  return path !== undefined && path === pathFrom(reader, word.text);
}

/** Undefined where it cannot be told. */
export function sourceOf(word: Word, command: Command, fragment: Fragment, snapshot: Snapshot): Source | undefined {
  const writes = writesIn(fragment).get(baseNameOf(word.text)) ?? [];
  const lastUpTo = (offset: number): number => lastAtOrBefore(writes, offset, (one) => one.command.start);
  const before = lastUpTo(command.start - 1);
  const others = writes.length - (lastUpTo(command.start) - before);
  if (others === 0) {
    const path = fileNamedBy(word, { fragment, command }, snapshot);
    const isNamesake = SYSTEM_CONFIG.test(word.text) && !path?.endsWith(word.text);
    return path === undefined || isNamesake ? undefined : { path };
  }
  const last = writes[before];
  // A write in another branch or function may not be the last, unless it is the only one.
  const isSure = last && (others === 1 || isWithin(command.block, last.command.block));
  return isSure && last.isWhole && isSameFile(last, command, word) ? { writer: last.command } : undefined;
}

const startOf = ({ within }: Fragment): number => within?.layer.start ?? 0;

const textsIn = perObject((script: Fragment): readonly Fragment[] =>
  fragmentsOf(wholeFile(script.file))
    .filter(({ within, isShell }) => within?.parent === script && !isShell)
    .sort((a, b) => startOf(a) - startOf(b)),
);

function textWrittenBy(writer: Command, script: Fragment): Fragment | undefined {
  const printer = writer.program === "tee" && !writer.heredoc ? writer.pipedFrom : writer;
  const place = printer?.heredoc?.body ?? printer;
  if (!place) return undefined;
  const texts = textsIn(script);
  const first = texts[lastAtOrBefore(texts, place.start - 1, startOf) + 1];
  return first && touches(place, startOf(first)) ? first : undefined;
}

/** The text of a configuration that a command names: a workspace file, or one that its script holds. */
export function textOf(word: Word, command: Command, script: Fragment, snapshot: Snapshot): Fragment | undefined {
  const call = opensslCallOf(command);
  const direct =
    call && word === valueOf(call, "extfile") ? extfileWriterFor(command, scriptOf(script).commands) : undefined;
  const { writer, path } = direct
    ? { writer: direct, path: undefined }
    : (sourceOf(word, command, script, snapshot) ?? {});
  if (writer) return textWrittenBy(writer, script);
  const file = path === undefined ? undefined : snapshot.file(path);
  return file && wholeFile(file);
}
