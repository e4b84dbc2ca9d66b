import type { Fragment } from "../../embedding/fragment";
import { scriptOf } from "../../embedding/script";
import type { Format } from "../../workspace/domain";
import { pasteRules } from "../shared/commands/paste-rules";
import { secretsInScript } from "../shared/commands/secrets";
import { launchOf, type Launch } from "./launch";

interface EtcdScript {
  readonly fragment: Fragment;
  readonly launches: readonly Launch[];
}

export const etcdCommands: Format<EtcdScript> = {
  kind: "etcd-command",
  readsShell: true,
  rules: pasteRules(({ launches }) => launches.map(({ command }) => command)),
  recognises: (fragment) => scriptOf(fragment).commands.some(launchOf),
  load: (fragment) => ({ fragment, launches: scriptOf(fragment).commands.flatMap((one) => launchOf(one) ?? []) }),
  isReadable: () => true,
  secrets: ({ fragment }) => secretsInScript(fragment),
};
