import type { Fragment } from "../../embedding/fragment";
import type { Context } from "../../workspace/context";
import { Config } from "./config";
import { documentOf, type CnfDocument } from "./document";
import { includeFinder, possibleIncluders } from "./includes";
import { Layout } from "./layout";
import { isDottedOid, shortNameOf } from "./vocabulary";

export interface Cnf {
  readonly document: CnfDocument;
  /** Of the file that includes this one, if there is one: only there do its variables and sections mean something. */
  readonly config: Config;
  readonly layout: Layout;
}

const standsAlone = ({ config, layout }: Cnf): boolean =>
  layout.sectionsOf("request").length + layout.sectionsOf("authority").length > 0 &&
  layout.references.every(({ target }) => target) &&
  layout.sectionsOf("names").every((section) => layout.references.some(({ target }) => target === section)) &&
  config.variables.every(({ fault }) => fault === undefined);

export function loadCnf(fragment: Fragment, { snapshot }: Context): Cnf {
  const loadFrom = (root: Fragment): Cnf => {
    const config = new Config(root, includeFinder(snapshot, fragment));
    return { document: documentOf(fragment), config, layout: new Layout(config) };
  };
  const alone = loadFrom(fragment);
  let outermost = { root: fragment, cnf: alone };
  const tried = new Set([fragment.file.path]);
  for (let candidates = standsAlone(alone) ? [] : possibleIncluders(fragment, snapshot); candidates.length > 0;) {
    const root = candidates.pop();
    if (!root || tried.has(root.file.path)) continue;
    tried.add(root.file.path);
    const cnf = loadFrom(root);
    if (!cnf.config.includes.some(({ files }) => files.includes(fragment))) continue;
    outermost = { root, cnf };
    candidates = possibleIncluders(root, snapshot);
  }
  return outermost.cnf;
}

/** Whether OpenSSL may know an object of this name: built in, dotted, or defined by the file. */
export function mayBeObject({ config, layout }: Cnf, name: string): boolean {
  if (isDottedOid(name) || shortNameOf(name) !== undefined || config.lookUp("req", "oid_file")) return true;
  const isDefinedOutOfSight = layout.references.some(({ role, target }) => role === "oids" && !target);
  return (
    isDefinedOutOfSight ||
    layout
      .sectionsOf("oids")
      .some(({ entries }) =>
        [...entries.values()].some(({ key, value }) => key.text === name || value.cut(",")[0].text === name),
      )
  );
}
