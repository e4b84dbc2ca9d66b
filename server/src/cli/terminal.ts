import { Refusal } from "../base/refusal";

/** All that a command knows of its process. */
export interface Terminal {
  /** In the form that analysis uses. */
  readonly workingFolder: string;
  readonly usesColour: boolean;
  readInput(): Promise<Uint8Array>;
  /** Asks without echo, and gives undefined if the user cancels. Absent where standard input is no terminal. */
  readonly askSecret?: (prompt: string) => Promise<string | undefined>;
  /** The same, with echo. */
  readonly ask?: (prompt: string) => Promise<string | undefined>;
  /** Shows a line of progress in place of the last one. Absent where standard error is no terminal. */
  readonly status?: (text: string) => void;
  out(content: string | Uint8Array): void;
  err(text: string): void;
}

export const EXIT = { clean: 0, findings: 1, failure: 2 } as const;

/** Wrong usage, or work that could not be done. The message is for the user. */
export class CliError extends Refusal {}
