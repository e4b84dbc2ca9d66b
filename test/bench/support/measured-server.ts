import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type Diagnostic,
} from "vscode-languageserver/node";

const PATIENCE_MS = 120_000;

export interface ServerCommand {
  /** For Node. */
  args: string[];
  /** By section, for `workspace/configuration`. */
  settings?: Record<string, unknown>;
}

/** Starts a language server over stdio, as an editor would. */
export async function startMeasured({ args, settings = {} }: ServerCommand, root: string) {
  const child = spawn(process.execPath, ["--require", join(__dirname, "report-usage.cjs"), ...args], {
    stdio: ["pipe", "pipe", "inherit", "ipc"],
    timeout: PATIENCE_MS,
  });
  const exited = once(child, "exit");
  const unlessEnded = <T>(work: Promise<T>) =>
    Promise.race([work, exited.then(() => Promise.reject(new Error(`${args[0]} ended, or gave no answer.`)))]);
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout!),
    new StreamMessageWriter(child.stdin!),
  );
  let onDiagnostics: (diagnostics: Diagnostic[]) => void;
  connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => onDiagnostics?.(diagnostics));
  connection.onRequest("workspace/configuration", ({ items }) =>
    items.map(({ section }: any) => settings[section] ?? null),
  );
  connection.listen();
  const rootUri = pathToFileURL(root).href;
  const capabilities = { workspace: { configuration: true } };
  await unlessEnded(connection.sendRequest("initialize", { processId: process.pid, rootUri, capabilities }));
  await connection.sendNotification("initialized", {});

  return {
    /** Sends a notification, and gives the first diagnostics after it that are not empty. */
    async diagnosticsAfter(method: string, params: object) {
      const answered = new Promise<Diagnostic[]>((resolve) => {
        onDiagnostics = (diagnostics) => diagnostics.length > 0 && resolve(diagnostics);
      });
      await connection.sendNotification(method, params);
      return unlessEnded(answered);
    },
    notify: (method: string, params: object) => connection.sendNotification(method, params),
    request: <T>(method: string, params: object) => unlessEnded(connection.sendRequest<T>(method, params)),
    async usage(): Promise<{ cpuMs: number; peakMegabytes: number }> {
      child.send("usage");
      return (await unlessEnded(once(child, "message")))[0];
    },
    /** In megabytes, after a full collection. The server must run with `--expose-gc`. */
    async heap(): Promise<number> {
      child.send("heap");
      return (await unlessEnded(once(child, "message")))[0];
    },
    async stop() {
      connection.dispose();
      child.kill();
      await exited;
    },
  };
}
