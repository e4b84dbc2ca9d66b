import { baseNameOf } from "../../common/file-names";
import { folderOf, isAbsolute } from "../../workspace/paths";
import type { Snapshot } from "../../workspace/snapshot";
import type { Cluster } from "./cluster";

/** rke names these after the config file: `prod.yml` has `prod_certs`, `prod.rkestate` and `kube_config_prod.yml`. */
export function companionNamesOf(configPath: string): Record<"folder" | "state" | "kubeconfig", string> {
  const name = baseNameOf(configPath);
  const stem = name.replace(/\.[^.]*$/, "");
  return { folder: `${stem}_certs`, state: `${stem}.rkestate`, kubeconfig: `kube_config_${name}` };
}

/** Undefined unless the cluster is a file of the workspace that rke itself would be given. */
export function companionPath(
  { document: { fragment, root }, form }: Cluster,
  companion: keyof ReturnType<typeof companionNamesOf>,
  snapshot: Snapshot,
): string | undefined {
  const { path } = fragment.file;
  if (form !== "cli" || fragment.embedded || !root || !isAbsolute(path)) return undefined;
  return snapshot.follow(folderOf(path), `./${companionNamesOf(path)[companion]}`);
}
