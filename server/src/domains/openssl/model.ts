import type { Fragment } from "../../embedding/fragment";
import type { Context } from "../../workspace/context";
import { Config, type Entry } from "./config";
import { documentOf, type CnfDocument } from "./document";
import { includeFinder, possibleIncluders } from "./includes";
import { Layout } from "./layout";
import { builtInOidOf, isDottedOid, shortNameOf } from "./vocabulary";

export interface Cnf {
  readonly document: CnfDocument;
  /** Of the file that includes this one, if there is one: only there do its variables and sections mean something. */
  readonly config: Config;
  readonly layout: Layout;
  /** The same file as OpenSSL loads it when given with `-config`, with these values for `$ENV::`. */
  withEnvironment(environment: ReadonlyMap<string, string>): Cnf;
}

const standsAlone = ({ config, layout }: Cnf): boolean =>
  layout.sectionsOf("request").length + layout.sectionsOf("authority").length > 0 &&
  layout.references.every(({ target }) => target) &&
  layout.sectionsOf("names").every((section) => layout.references.some(({ target }) => target === section)) &&
  config.variables.every(({ fault }) => fault === undefined);

export function loadCnf(fragment: Fragment, { snapshot }: Context): Cnf {
  const loadFrom = (root: Fragment, environment?: ReadonlyMap<string, string>): Cnf => {
    const config = new Config(root, includeFinder(snapshot, fragment), environment);
    const withEnvironment: Cnf["withEnvironment"] = (given) => loadFrom(fragment, given);
    return { document: documentOf(fragment), config, layout: new Layout(config), withEnvironment };
  };
  let outermost = loadFrom(fragment);
  const tried = new Set([fragment.file.path]);
  let candidates = standsAlone(outermost) ? [] : possibleIncluders(fragment, snapshot);
  for (let root = candidates.pop(); root; root = candidates.pop()) {
    if (tried.has(root.file.path)) continue;
    tried.add(root.file.path);
    const cnf = loadFrom(root);
    if (!cnf.config.includes.some(({ files }) => files?.includes(fragment))) continue;
    outermost = cnf;
    candidates = possibleIncluders(root, snapshot);
  }
  return outermost;
}

/** The line of an `oid_section` that gives this name to an OID. */
const definitionOf = ({ layout }: Cnf, name: string): Entry | undefined =>
  layout
    .sectionsOf("oids")
    .flatMap(({ entries }) => [...entries.values()])
    .find(({ key, value }) => key.text === name || value.cut(",")[0].text === name);

/** The dotted form of an object's name, if OpenSSL or the file defines it. */
export function oidOfName(cnf: Cnf, name: string): string | undefined {
  const oid = builtInOidOf(name) ?? definitionOf(cnf, name)?.value.split(",").at(-1)?.trim().text ?? name;
  return isDottedOid(oid) ? oid : undefined;
}

/** Whether OpenSSL may know an object of this name: built in, dotted, or defined by the file. */
export function mayBeObject(cnf: Cnf, name: string): boolean {
  if (isDottedOid(name) || shortNameOf(name) !== undefined || cnf.config.lookUp("req", "oid_file")) return true;
  const isDefinedOutOfSight = cnf.layout.references.some(({ role, target }) => role === "oids" && !target);
  return isDefinedOutOfSight || definitionOf(cnf, name) !== undefined;
}
