import { version } from "../../package.json";
import type * as Command from "./cli/main";
import type * as Server from "./lsp/main";
import { loadBundle } from "./node/bundle";

// The entry of `dist/cli.js`, which is both the command and the language server. Each loads only its own bundle.
const args = process.argv.slice(2);
const servesEditor = args[0] === "lsp" && (args.includes("--stdio") || args.includes("--node-ipc"));
if (servesEditor) (loadBundle("server") as typeof Server).serveInProcess(version);
else void (loadBundle("command") as typeof Command).runInProcess(args, version);
