import { perObject } from "../../../base/lazy";
import type { Fragment } from "../../../embedding/fragment";
import { scriptOf } from "../../../embedding/script";
import type { Context } from "../../../workspace/context";
import { composeContainersOf } from "./compose";
import { containerOfRun, type Container } from "./container";
import { agentOf, installerOf, type Registration } from "./registration";
import { serverOf, type Server } from "./server";
import { mendedRunOf } from "./split-variables";

/** The Rancher servers that a script or a Compose file starts, and the nodes that it registers. */
export interface Launches {
  readonly fragment: Fragment;
  readonly servers: readonly Server[];
  readonly registrations: readonly Registration[];
}

export interface Deployment extends Launches {
  readonly context: Context;
}

export const mightLaunch = (text: string): boolean => /rancher\/rancher|system-agent-install\.sh/.test(text);

export const launchesIn = perObject((fragment: Fragment): Launches => {
  if (!mightLaunch(fragment.text)) return { fragment, servers: [], registrations: [] };
  const commands = fragment.isShell ? scriptOf(fragment).commands : [];
  const containers = fragment.isShell
    ? commands.flatMap((command) => mendedRunOf(command) ?? []).flatMap((run) => containerOfRun(run, fragment) ?? [])
    : /\bimage["']?[ \t]*:/.test(fragment.text)
      ? composeContainersOf(fragment)
      : [];
  return {
    fragment,
    servers: containers.flatMap((container) => serverOf(container) ?? []),
    registrations: [
      ...containers.flatMap((container) => agentOf(container) ?? []),
      ...commands.flatMap((command) => installerOf(command, fragment) ?? []),
    ],
  };
});

export const containersOf = ({ servers, registrations }: Launches): Container[] => [
  ...servers,
  ...registrations.flatMap(({ container }) => container ?? []),
];
