import { CLUSTER_OPTIONS } from "./cluster";
import { COMPONENT_OPTIONS } from "./components";
import { DATASTORE_OPTIONS } from "./datastore";
import { IMAGE_OPTIONS } from "./images";
import { NETWORK_OPTIONS } from "./network";
import { NODE_OPTIONS } from "./node";
import { REGISTRIES_KEYS } from "./registries";
import { SECURITY_OPTIONS } from "./security";
import type { OptionTexts, Product } from "./texts";
import { VALUES } from "./values";

export const OPTION_TABLES: readonly OptionTexts[] = [
  CLUSTER_OPTIONS,
  COMPONENT_OPTIONS,
  DATASTORE_OPTIONS,
  IMAGE_OPTIONS,
  NETWORK_OPTIONS,
  NODE_OPTIONS,
  SECURITY_OPTIONS,
];

const OPTIONS: OptionTexts = Object.fromEntries(OPTION_TABLES.flatMap((table) => Object.entries(table)));

// Names come from the user's file, so `constructor` must not find an inherited member.
function lookUp<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/**
 * What a key of config.yaml does, in Markdown. The name is the full one, without `+`. The product only chooses the
 * wording: the option data says which product has the key.
 */
export function describeOption(name: string, product: Product): string | undefined {
  return lookUp(OPTIONS, name)?.(product);
}

/** What choosing a value does, in Markdown. */
export function describeOptionValue(name: string, value: string): string | undefined {
  const values = lookUp(VALUES, name);
  return values && lookUp(values, value)?.();
}

/** What a key of registries.yaml does, in Markdown. The path has `*` for the registry, as in `configs.*.tls`. */
export function describeRegistriesKey(path: string): string | undefined {
  return lookUp(REGISTRIES_KEYS, path)?.();
}
