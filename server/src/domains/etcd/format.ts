import type { Format } from "../../workspace/domain";
import { rulesForUses } from "../certificates/judge-uses";
import { pasteRules } from "../shared/commands/paste-rules";
import { secretsInScript } from "../shared/commands/secrets";
import { certificateUsesOf } from "./certificate-uses";
import { etcdScriptOf, type EtcdScript } from "./model";
import { ETCD_RULES } from "./rules";

export const etcdCommands: Format<EtcdScript> = {
  kind: "etcd-command",
  readsShell: true,
  rules: [
    ...pasteRules<EtcdScript>(({ members, additions }) =>
      [...members.map(({ launch }) => launch), ...additions].map(({ command }) => command),
    ),
    ...ETCD_RULES,
    ...rulesForUses(certificateUsesOf),
  ],
  recognises(fragment) {
    const { members, additions } = etcdScriptOf(fragment);
    return members.length + additions.length > 0;
  },
  load: etcdScriptOf,
  isReadable: () => true,
  secrets: ({ fragment }) => secretsInScript(fragment),
};
