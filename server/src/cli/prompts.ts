import { createInterface } from "node:readline";
import { Writable } from "node:stream";

/** The parts of `Terminal` that need a real one. */

export function askOnTerminal(prompt: string, echoes: boolean): Promise<string | undefined> {
  showStatus("");
  const output = echoes ? process.stderr : new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output, terminal: true, historySize: 0, prompt });
  // Only now is the terminal's own echo off.
  if (echoes) reader.prompt();
  else process.stderr.write(prompt);
  return new Promise((resolve) => {
    let answer: string | undefined;
    reader.once("line", (line) => {
      answer = line;
      reader.close();
    });
    reader.once("close", () => {
      if (!echoes || answer === undefined) process.stderr.write("\n");
      resolve(answer);
    });
  });
}

let isStatusShown = false;

/** Wrapping is off while it is written, since only the last row of a wrapped line could be erased. */
export function showStatus(text: string): void {
  if (text || isStatusShown) process.stderr.write(`\r\x1b[K\x1b[?7l${text}\x1b[?7h`);
  isStatusShown = text !== "";
}

/** Takes the line of progress away first, or the content would be added to it. */
export function writeTo(stream: NodeJS.WriteStream, content: string | Uint8Array): void {
  showStatus("");
  stream.write(content);
}
