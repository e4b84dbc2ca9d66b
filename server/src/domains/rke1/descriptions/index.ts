import { ADDON_KEYS } from "./addons";
import { CLOUD_KEYS } from "./cloud";
import { CLUSTER_KEYS } from "./cluster";
import { DEFAULTS } from "./defaults";
import { ETCD_KEYS } from "./etcd";
import { IMAGE_KEYS } from "./images";
import { KUBE_API_KEYS } from "./kube-api";
import { NETWORK_KEYS } from "./network";
import { NODE_KEYS } from "./nodes";
import { SERVICE_KEYS } from "./services";
import { entryFor, type Texts } from "./texts";
import { VALUES } from "./values";

export const KEY_TABLES: readonly Texts[] = [
  ADDON_KEYS,
  CLOUD_KEYS,
  CLUSTER_KEYS,
  ETCD_KEYS,
  IMAGE_KEYS,
  KUBE_API_KEYS,
  NETWORK_KEYS,
  NODE_KEYS,
  SERVICE_KEYS,
];

const KEYS: Texts = Object.fromEntries(KEY_TABLES.flatMap((table) => Object.entries(table)));

function lookUp<T>(table: Readonly<Record<string, T>>, path: string): T | undefined {
  const name = entryFor(table, path);
  return name === undefined ? undefined : table[name];
}

/** What a key of cluster.yml does, in Markdown. The path is one of fields.json, such as `nodes[].address`. */
export function describeKey(path: string): string | undefined {
  return lookUp(KEYS, path)?.();
}

/** A Markdown phrase for the default of a key that has `defaultFrom`. */
export function describeDefault(path: string): string | undefined {
  return lookUp(DEFAULTS, path)?.();
}

/** What choosing a value does, in Markdown. */
export function describeValue(path: string, value: string): string | undefined {
  const values = lookUp(VALUES, path);
  return values && Object.hasOwn(values, value) ? values[value]?.() : undefined;
}
