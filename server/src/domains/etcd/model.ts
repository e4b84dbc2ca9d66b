import { perObject } from "../../base/lazy";
import type { Fragment } from "../../embedding/fragment";
import { scriptOf } from "../../embedding/script";
import { launchOf } from "./launch";
import { Member } from "./member";
import { memberAddOf, type MemberAdd } from "./member-add";

export interface EtcdScript {
  readonly fragment: Fragment;
  readonly members: readonly Member[];
  readonly additions: readonly MemberAdd[];
}

export const etcdScriptOf = perObject((fragment: Fragment): EtcdScript => {
  const { commands } = scriptOf(fragment);
  return {
    fragment,
    members: commands.flatMap((command) => launchOf(command) ?? []).map((launch) => new Member(launch, fragment)),
    additions: commands.flatMap((command) => memberAddOf(command, fragment) ?? []),
  };
});
