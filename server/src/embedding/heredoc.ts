import { nextLineStart } from "../base/lines";
import { MappedTextBuilder, nested, type MappedText } from "../base/source-map";
import { endOfExpansion } from "../syntax/shell/expansions";
import { invocationOf, parseScript, type Command, type Heredoc } from "../syntax/shell/script";
import type { Hole } from "../syntax/template";
import type { Fragment } from "./fragment";

interface Output {
  readonly path: string;
  readonly appends: boolean;
}

const COPIES_ITS_INPUT = new Set(["cat", "tee", "envsubst"]);

function outputOf(command: Command): Output | undefined {
  const invocation = invocationOf(command);
  if (invocation?.program === "tee") {
    const args = invocation.args.map((arg) => arg.text);
    const path = args.find((arg) => !arg.startsWith("-"));
    if (path !== undefined) return { path, appends: args.some((arg) => /^-(?:\w*a\w*|-append)$/.test(arg)) };
  }
  const redirection = command.redirections.findLast(({ operator }) => /^[1&]?>[>|]?$/.test(operator));
  return redirection && { path: redirection.target.text, appends: redirection.operator.endsWith(">>") };
}

function pipelineFrom(command: Command): Command[] {
  const pipeline: Command[] = [];
  for (let stage: Command | undefined = command; stage; stage = stage.pipesTo) pipeline.push(stage);
  return pipeline;
}

/** The text that the shell hands to the program, with a hole for each expansion. */
function expand(script: string, { body, stripsTabs, literal }: Heredoc): { text: MappedText; holes: Hole[] } {
  const builder = new MappedTextBuilder(script);
  const holes: Hole[] = [];
  let copiedTo = body.start;
  const copyUpTo = (end: number, resume: number): number => {
    builder.copy(copiedTo, end);
    return (copiedTo = resume);
  };
  for (let at = body.start; at < body.end;) {
    const expansionEnd = literal ? undefined : endOfExpansion(script, at, body.end);
    const escaped = !literal && script[at] === "\\" ? script.charAt(at + 1) : "";
    if (stripsTabs && script[at] === "\t" && (at === copiedTo ? /[\t\r\n]/ : /[\r\n]/).test(script.charAt(at - 1))) {
      at = copyUpTo(at, at + 1);
    } else if (/[\r\n]/.test(escaped)) {
      at = copyUpTo(at, nextLineStart(script, at));
    } else if (/[$`\\]/.test(escaped)) {
      copyUpTo(at, at + 2);
      builder.decode(at, at + 2, escaped);
      at += 2;
    } else if (expansionEnd !== undefined) {
      const start = builder.length + at - copiedTo;
      holes.push({ start, end: start + expansionEnd - at, control: false });
      at = expansionEnd;
    } else at++;
  }
  builder.copy(copiedTo, body.end);
  return { text: builder.build(body.start), holes };
}

/** The here-documents that a script writes out with `cat` or `tee`. */
export function heredocsOf(script: Fragment): Fragment[] {
  const commands = parseScript(script.text);
  const appendedTo = new Set(commands.map(outputOf).flatMap((output) => (output?.appends ? [output.path] : [])));
  const editsFiles = commands.map(invocationOf).filter((invocation) => invocation?.program === "sed");
  return commands.flatMap((command): Fragment[] => {
    const { heredoc } = command;
    if (!heredoc || !COPIES_ITS_INPUT.has(invocationOf(command)?.program ?? "")) return [];
    const pipeline = pipelineFrom(command);
    const destination = pipeline.map(outputOf).find((output) => output !== undefined)?.path ?? "";
    const isRewritten =
      pipeline.some((stage) => !COPIES_ITS_INPUT.has(invocationOf(stage)?.program ?? "")) ||
      editsFiles.some((sed) => sed?.args.some((arg) => arg.text === destination));
    const { text, holes } = expand(script.text, heredoc);
    return [
      {
        ...nested(script, text),
        file: script.file,
        embedded: true,
        destination,
        holes,
        partial: appendedTo.has(destination),
        highestSeverity: isRewritten ? "warning" : script.highestSeverity,
        escape: (added) => script.escape(heredoc.literal ? added : added.replace(/[$`\\]/g, "\\$&")),
      },
    ];
  });
}
