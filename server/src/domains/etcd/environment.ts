import { perObject } from "../../base/lazy";
import type { Fragment } from "../../embedding/fragment";
import { scriptOf } from "../../embedding/script";
import type { Command } from "../../syntax/shell/script";
import { dockerRunOf, type Variable } from "../shared/commands/docker-run";

export interface Environment {
  /** In order. */
  readonly variables: readonly Variable[];
  readonly mayHoldMore: boolean;
}

/** Whether the script may export variables whose values it does not show. */
const exportsUnseen = perObject((fragment: Fragment): boolean =>
  scriptOf(fragment).commands.some(({ program = "", args }) => {
    if (program === "set") return args.some(({ text }) => /^-\w*a|^allexport$/.test(text));
    if (program === "declare") return args.some(({ text }) => /^-\w*x/.test(text));
    return program === "export" ? args.some(({ text }) => !/^\w+=/.test(text)) : /^(?:source|\.|eval)$/.test(program);
  }),
);

/** The variables that a command's program gets, or its container. */
export function environmentOf(command: Command, fragment: Fragment): Environment {
  const container = dockerRunOf(command);
  if (container) return { variables: container.environment, mayHoldMore: container.mayHoldMoreVariables };
  const { exported, assignments, wrappers } = command;
  // Whether these pass the caller's variables on depends on their options and settings.
  const mayBeDropped = wrappers.some((name) => /^(?:sudo|doas|env)$/.test(name));
  return {
    variables: [...(mayBeDropped ? [] : exported), ...assignments.filter(({ isDroppedBySudo }) => !isDroppedBySudo)],
    mayHoldMore: exportsUnseen(fragment) || (mayBeDropped && exported.some(({ name }) => name.startsWith("ETCD_"))),
  };
}
