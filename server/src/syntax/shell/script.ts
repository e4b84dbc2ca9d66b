import { lineAround, nextLineStart } from "../../base/lines";
import { span, textAt, type Span } from "../../base/span";
import { endOfExpansion } from "./expansions";

export interface Word extends Span {
  /** Without quotes and escapes. Expansions stay as written. */
  readonly text: string;
  readonly hasQuotes: boolean;
}

export interface Redirection {
  readonly operator: string;
  readonly target: Word;
}

export interface Heredoc {
  /** Whole lines, without the closing delimiter. */
  readonly body: Span;
  /** `<<-` */
  readonly stripsTabs: boolean;
  /** Under a quoted delimiter the shell fills nothing in. */
  readonly literal: boolean;
}

export interface Command {
  readonly words: Word[];
  readonly redirections: Redirection[];
  heredoc?: Heredoc;
  pipesTo?: Command;
}

const REDIRECTION = /\d*(?:<<<|<<-?|>>|>&|<&|>\||<>|[<>])|&>>?/y;
const WORD_END = " \t\r\n;&|()<>";

class ScriptReader {
  readonly commands: Command[] = [];
  private at = 0;
  private current: Command | undefined;
  private pipeSource: Command | undefined;
  private awaitingBodies: { command: Command; delimiter: Word; stripsTabs: boolean }[] = [];

  constructor(private readonly text: string) {}

  read(): void {
    const { text } = this;
    while (this.at < text.length) {
      const char = text.charAt(this.at);
      REDIRECTION.lastIndex = this.at;
      const operator = REDIRECTION.exec(text)?.[0];
      if (operator) this.redirection(operator);
      else if (char === " " || char === "\t") this.at++;
      else if (char === "#") this.at = lineAround(text, this.at).end;
      else if (char === "\\" && /[\r\n]/.test(text.charAt(this.at + 1))) this.at = nextLineStart(text, this.at);
      else if (char === "\r" || char === "\n") this.lineEnd();
      else if (text.startsWith("((", this.at)) this.skipArithmetic();
      else if (WORD_END.includes(char)) this.separator();
      else this.command().words.push(this.word());
    }
  }

  private command(): Command {
    if (this.current) return this.current;
    this.current = { words: [], redirections: [] };
    if (this.pipeSource) this.pipeSource.pipesTo = this.current;
    this.pipeSource = undefined;
    this.commands.push(this.current);
    return this.current;
  }

  private separator(): void {
    const isOr = this.text.startsWith("||", this.at);
    if (!isOr && this.text[this.at] === "|") this.pipeSource = this.current;
    this.current = undefined;
    this.at += isOr ? 2 : 1;
  }

  /** In `(( a << 2 ))` the operator opens no here-document. */
  private skipArithmetic(): void {
    const line = this.text.slice(this.at, lineAround(this.text, this.at).end);
    this.at += line.includes("))") ? line.indexOf("))") + 2 : 1;
  }

  private redirection(operator: string): void {
    const command = this.command();
    this.at += operator.length;
    while (this.text[this.at] === " " || this.text[this.at] === "\t") this.at++;
    const target = this.word();
    if (/^\d*<<-?$/.test(operator))
      this.awaitingBodies.push({ command, delimiter: target, stripsTabs: operator.endsWith("-") });
    else command.redirections.push({ operator, target });
  }

  private lineEnd(): void {
    const { text } = this;
    this.current = undefined;
    this.at = nextLineStart(text, this.at);
    for (const { command, delimiter, stripsTabs } of this.awaitingBodies) {
      const start = this.at;
      for (; this.at < text.length; this.at = nextLineStart(text, this.at)) {
        const line = textAt(text, lineAround(text, this.at));
        if ((stripsTabs ? line.replace(/^\t+/, "") : line) !== delimiter.text) continue;
        // One that is never closed swallows the rest of the script, which is nobody's configuration.
        command.heredoc = { body: span(start, this.at), stripsTabs, literal: delimiter.hasQuotes };
        break;
      }
      this.at = nextLineStart(text, this.at);
    }
    this.awaitingBodies = [];
  }

  private word(): Word {
    const { text, at: start } = this;
    let value = "";
    let quote: string | undefined;
    let hasQuotes = false;
    while (this.at < text.length && (quote !== undefined || !WORD_END.includes(text.charAt(this.at)))) {
      const char = text.charAt(this.at);
      const expansionEnd = quote === "'" ? undefined : endOfExpansion(text, this.at, text.length);
      if (expansionEnd !== undefined) value += text.slice(this.at, expansionEnd);
      else if (char === quote) quote = undefined;
      else if (quote === undefined && (char === "'" || char === '"')) [quote, hasQuotes] = [char, true];
      else if (char === "\\" && quote !== "'") [value, hasQuotes] = [value + text.charAt(++this.at), true];
      else value += char;
      this.at = Math.min(expansionEnd ?? this.at + 1, text.length);
    }
    return { start, end: this.at, text: value, hasQuotes };
  }
}

/** The simple commands of a script, in order. Control flow is not followed: keywords are words like any other. */
export function parseScript(text: string): Command[] {
  const reader = new ScriptReader(text);
  reader.read();
  return reader.commands;
}

const PREFIX = /^(?:sudo|doas|exec|env|command|time|then|do|else|if|!|\{|\w+=.*|-.*)$/s;

/** The program that a command runs, behind `sudo`, assignments and keywords, with its arguments. */
export function invocationOf(command: Command): { program: string; args: Word[] } | undefined {
  const { words } = command;
  const index = words.findIndex((word, at) => !PREFIX.test(word.text) && words[at - 1]?.text !== "-u");
  const program = words[index]?.text.split("/").at(-1);
  return program === undefined ? undefined : { program, args: words.slice(index + 1) };
}
