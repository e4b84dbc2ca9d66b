import type { Command } from "../../../syntax/shell/script";
import type { Word } from "../../../syntax/shell/word";
import { dockerRunOf, type DockerRun } from "../../shared/commands/docker-run";
import { isImageOf } from "../../shared/commands/image";
import { joinWords, piecesAfter } from "../../shared/commands/split-assignment";

/** A `docker run` as it was meant. */
export interface MendedRun {
  readonly run: DockerRun;
  /** The first word of each `-e NAME= value`, whose rest Docker takes for the image. */
  readonly splitVariables: readonly Word[];
}

const MOST_MENDED = 10;

const isRancher = ({ image }: DockerRun): boolean =>
  image !== undefined && ["rancher/rancher", "rancher/rancher-agent"].some((name) => isImageOf(image, name));

/** Joins such words only if Rancher's image then comes to light. */
export function mendedRunOf(command: Command): MendedRun | undefined {
  const written = dockerRunOf(command);
  const splitVariables: Word[] = [];
  let run = written;
  while (run && !isRancher(run) && splitVariables.length < MOST_MENDED) {
    const { args } = run.command;
    const last = run.options.flags.at(-1);
    const first = last?.name === "env" ? last.value : undefined;
    const rest = first ? piecesAfter(first, args) : [];
    // A real image may be given Rancher's as its argument, as a scanner is.
    if (!first || rest[0] !== run.image?.word || /^[a-z\d][\w.:-]*\/[a-z]/.test(rest[0]?.text ?? "")) break;
    splitVariables.push(first);
    const joined = args
      .filter((word) => !rest.includes(word))
      .map((word) => (word === first ? joinWords(first, rest) : word));
    run = dockerRunOf({ ...command, args: joined });
  }
  return run && isRancher(run) ? { run, splitVariables } : written && { run: written, splitVariables: [] };
}
