import { t } from "@vscode/l10n";
import { quoted } from "../base/foreign-text";
import { kinds } from "../engine/registry";
import { withSuggestion } from "./arguments";
import { check } from "./check";
import { explain } from "./explain";
import { inspect } from "./inspect";
import { CliError, EXIT, type Terminal } from "./terminal";

function help(): string {
  const table = (rows: [string, string][]): string =>
    rows.map(([name, text]) => `  ${name.padEnd(28)}${text}`).join("\n");
  const commands = table([
    ["check [PATH... | -]", t("Check files and folders, or standard input. The default is the working folder.")],
    ["inspect PATH... | -", t("Show the certificates in files and folders, each under its issuer.")],
    ["explain [RULE]", t("Say why a rule matters and what to do. Without a rule, list them all.")],
    ["lsp --stdio", t("Run the language server, for any editor.")],
    ["--help, --version", t("Print this text, or the version.")],
  ]);
  const options = table([
    ["--format text|json", t("How to print the findings. The default is text.")],
    ["--fail-on error|warning", t("The lowest level that gives exit status 1. The default is error.")],
    ["--fix", t("Apply the safe fixes. Standard input is printed, fixed, to standard output.")],
    ["--dry-run", t("With --fix, say what would be fixed and write nothing.")],
    ["--kind KIND", t("Take each file as this kind, whatever it looks like: {0}.", kinds().join(", "))],
    ["--role server|agent", t("Take RKE2 and K3s files as this role's, whatever their path says.")],
    ["--target PRODUCT@VERSION", t("Check against one release, such as rke2@1.31, k3s@1.30.5 or rke1@1.4.")],
    ["--stdin-name NAME", t("The file name that standard input stands for.")],
  ]);
  const inspectOptions = table([
    ["--format text|json", t("How to print the certificates. The default is text.")],
    ["--full", t("Print every field of each block, in place of the tree.")],
    [
      "--passphrase-file FILE",
      t("Open PKCS#12 files with the first line of this file. On a terminal, it is asked for."),
    ],
  ]);
  return [
    t("RKE Doctor finds what Rancher's tools would refuse, or ignore in silence, before you deploy."),
    `${t("Usage:")} rke-doctor COMMAND\n${commands}`,
    `${t("Options of check:")}\n${options}`,
    `${t("Options of inspect:")}\n${inspectOptions}`,
    t(
      "Exit status: 0 nothing at the failing level, 1 findings at that level, 2 wrong usage or the work could not be done.",
    ),
  ].join("\n\n");
}

async function dispatch([command, ...rest]: readonly string[], terminal: Terminal, version: string): Promise<number> {
  if (command === undefined) {
    terminal.err(`${help()}\n`);
    return EXIT.failure;
  }
  const asksForHelp = command === "help" || [command, ...rest].some((word) => word === "--help" || word === "-h");
  if (asksForHelp || command === "--version" || command === "-V") {
    terminal.out(`${asksForHelp ? help() : version}\n`);
    return EXIT.clean;
  }
  if (command === "check") return check(rest, terminal);
  if (command === "inspect") return inspect(rest, terminal);
  if (command === "explain") return explain(rest, terminal);
  if (command === "lsp") throw new CliError(t("The language server needs --stdio."));
  throw new CliError(
    withSuggestion(t("There is no command {0}. rke-doctor --help lists them.", quoted(command)), command, [
      "check",
      "inspect",
      "explain",
      "lsp",
    ]),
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
      `rke-doctor: ${error instanceof CliError ? error.message : t("This is a fault in RKE Doctor: {0}", trace)}\n`,
    );
    return EXIT.failure;
  }
}
