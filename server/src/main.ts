import { version } from "../../package.json";

/** The entry of `dist/cli.js`, which is both the command and the language server. Each loads only its own half. */
async function main(args: readonly string[]): Promise<void> {
  const servesEditor = args[0] === "lsp" && (args.includes("--stdio") || args.includes("--node-ipc"));
  if (servesEditor) (await import("./lsp/main")).serveInProcess(version);
  else await (await import("./cli/main")).runInProcess(args, version);
}

void main(process.argv.slice(2));
