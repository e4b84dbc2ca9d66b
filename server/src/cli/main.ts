import { buffer } from "node:stream/consumers";
import { toHostPath } from "../node/host";
import { askWithoutEcho } from "./passphrase";
import { runCli } from "./run";

export async function runInProcess(args: readonly string[], version: string): Promise<void> {
  const { stdin, stdout, stderr, env } = process;
  // A reader such as `head` may leave early.
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  const terminal = {
    workingFolder: toHostPath("."),
    usesColour: !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : stdout.isTTY && env.TERM !== "dumb"),
    readInput: () => buffer(stdin),
    askSecret: stdin.isTTY ? askWithoutEcho : undefined,
    out: (content: string | Uint8Array) => void stdout.write(content),
    err: (text: string) => void stderr.write(text),
  };
  process.exitCode = await runCli(args, terminal, version);
}
