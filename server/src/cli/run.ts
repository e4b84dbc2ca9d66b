import { t } from "@vscode/l10n";
import { quoted } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { withSuggestion } from "./arguments";
import { check } from "./check";
import { explain } from "./explain";
import { withoutCommands } from "./github-report";
import { commandNames, help } from "./help";
import { inspect } from "./inspect";
import { issue, printChecksum, withShortPaths } from "./issue";
import { WRITING_COMMANDS } from "./tasks";
import { CliError, EXIT, type Terminal } from "./terminal";

async function dispatch([command, ...rest]: readonly string[], terminal: Terminal, version: string): Promise<number> {
  if (command === undefined) {
    terminal.err(`${help()}\n`);
    return EXIT.failure;
  }
  const asksForHelp = command === "help" || [command, ...rest].some((word) => word === "--help" || word === "-h");
  if (asksForHelp || command === "--version" || command === "-V") {
    terminal.out(`${asksForHelp ? help(command === "help" ? rest[0] : command) : version}\n`);
    return EXIT.clean;
  }
  if (command === "check") return check(rest, terminal, version);
  if (command === "inspect") return inspect(rest, terminal);
  if (command === "explain") return explain(rest, terminal);
  if (command === "ca-checksum") return printChecksum(rest, terminal);
  const writing = WRITING_COMMANDS.get(command);
  if (writing) return issue(writing, rest, terminal);
  if (command === "lsp") throw new CliError(t("The language server needs --stdio."));
  throw new CliError(
    withSuggestion(
      t("There is no command {0}. rke-doctor --help lists them.", quoted(command)),
      command,
      commandNames(),
    ),
  );
}

/** Returns the exit status. */
export async function runCli(args: readonly string[], terminal: Terminal, version: string): Promise<number> {
  try {
    return await dispatch(args, terminal, version);
  } catch (error) {
    // An uncaught error would exit with 1, which means findings.
    const trace = error instanceof Error ? (error.stack ?? error.name) : String(error);
    terminal.err(
      `rke-doctor: ${error instanceof Refusal ? withoutCommands(withShortPaths(error.message, terminal)) : t("This is a fault in RKE Doctor: {0}", trace)}\n`,
    );
    return EXIT.failure;
  }
}
