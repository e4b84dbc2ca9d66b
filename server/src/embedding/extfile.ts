import { lastAtOrBefore } from "../base/span";
import type { Command } from "../syntax/shell/script";

/** The name under which a text that is never saved is read as OpenSSL's extensions. */
export const UNSAVED_EXTFILE = "extfile.ext";

/** The command whose text `openssl` gets for `-extfile <(…)` or `-extfile /dev/stdin`, if a single one gives it all. */
export function extfileWriterFor(command: Command, commands: readonly Command[]): Command | undefined {
  const { program, args, heredoc, pipedFrom } = command;
  const flag = program === "openssl" ? args.findLastIndex(({ text }) => /^--?extfile$/.test(text)) : -1;
  const file = flag < 0 ? undefined : args[flag + 1];
  if (!file) return undefined;
  if (/^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/.test(file.text) && heredoc) return command;
  const indexAt = (offset: number): number => lastAtOrBefore(commands, offset, ({ start }) => start);
  const inner = file.text.startsWith("<(") ? commands.slice(indexAt(file.start) + 1, indexAt(file.end - 1) + 1) : [];
  // What fills in a word, as `$(hostname)` does, prints nothing here.
  const [first, second] = inner.filter(({ block }) => block?.parent === command.block);
  const writer = /^(?:-|\/dev\/stdin)$/.test(file.text) ? pipedFrom : second ? undefined : first;
  const prints =
    /^(?:echo|printf)$/.test(writer?.program ?? "") || (writer?.program === "cat" && writer.args.length === 0);
  return prints ? writer : undefined;
}
