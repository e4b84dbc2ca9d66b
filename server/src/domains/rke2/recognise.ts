import { renderedNameOf, mayBeYaml } from "../../common/file-names";
import { DISTINCTIVE_KEY, JOIN_MARK, mightBeRke2, PRODUCT_NAME } from "../../common/rke2-marks";
import type { Fragment } from "../../embedding/fragment";
import { membersOf } from "../../syntax/yaml/tree";
import type { Context } from "../../workspace/context";
import { yamlOf } from "../shared/yaml/document";
import { intendedName } from "../shared/yaml/intended-key";
import { isInDropInFolder, isSetAside, pathInConfigFolder, telltalePath } from "./layout";
import { KEY_SYNONYMS, optionsOf } from "./options";

const DISTINCTIVE = new RegExp(`^(?:${DISTINCTIVE_KEY})$`);

/** The top-level keys. Where the text does not parse, those that its lines seem to have. */
export function topKeysOf(fragment: Fragment): string[] | undefined {
  const { root } = yamlOf(fragment);
  if (root?.kind === "mapping") return [...membersOf(root).keys()].map((key) => key.trim());
  const { destination, embedded, text } = fragment;
  if (root?.kind === "sequence" || !(mayBeYaml(destination) || (embedded && destination === ""))) return undefined;
  const margin = text.trimStart().startsWith("{") ? "[ \\t]{0,4}" : "";
  return Array.from(
    text.matchAll(new RegExp(`^\\ufeff?${margin}["']?([\\w.+-]+)["']?[ \\t]*[:=：]`, "gm")),
    ([, key = ""]) => key,
  );
}

const hasConfigName = (path: string): boolean =>
  isInDropInFolder(path) || /(?:^|[-_.])config(?:[-_][\w-]+)?\.ya?ml$/i.test(renderedNameOf(path));

export function recognisesConfig(fragment: Fragment, { snapshot }: Context): boolean {
  const { destination, text } = fragment;
  if (!mightBeRke2(destination, text) || (isSetAside(destination) && isInDropInFolder(destination))) return false;
  const isWhereItIsRead = /^config(?:\.ya?ml(?:\.d\/.+)?|\.d\/.+)$/.test(pathInConfigFolder(destination) ?? "");
  const keys = topKeysOf(fragment)?.map((key) => key.replace(/^-+|\+$/g, ""));
  if (keys?.includes("apiVersion")) return false;
  if (isWhereItIsRead) return mayBeYaml(destination) || keys !== undefined;
  if (!keys || keys.length === 0) return false;

  const { byName, options } = optionsOf(undefined);
  const isInTellingPath = PRODUCT_NAME.test(telltalePath(fragment, snapshot.root)) && hasConfigName(destination);
  const namesComponents = keys.includes("disable") && /\brke2-|servicelb|traefik/.test(text);
  const distinctive = keys.filter((key) => DISTINCTIVE.test(key) && byName.has(key)).length + Number(namesComponents);
  const joins = (keys.includes("token") || keys.includes("server")) && JOIN_MARK.test(text);
  if (!isInTellingPath && distinctive < 2 && !joins) return false;
  const names = options.map(({ name }) => name);
  const known = keys.filter((key) => byName.has(key) || intendedName(key, names, KEY_SYNONYMS) !== undefined);
  return known.length * 2 >= keys.length && (distinctive > 0 || joins || known.length * 2 > keys.length);
}

/** An empty config.yaml in a folder that names the product. */
export const isDraftOfConfig = (fragment: Fragment, { snapshot }: Context): boolean =>
  PRODUCT_NAME.test(telltalePath(fragment, snapshot.root)) &&
  hasConfigName(fragment.destination) &&
  topKeysOf(fragment)?.length === 0;
