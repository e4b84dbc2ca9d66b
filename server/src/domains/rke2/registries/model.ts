import { groupBy } from "../../../base/group";
import { lazy, perObject } from "../../../base/lazy";
import { isLoopback, parseUrl, type Url } from "../../../base/url";
import { renderedNameOf } from "../../../common/file-names";
import { mightBeRke2, PRODUCT_NAME } from "../../../common/rke2-marks";
import { wholeFile, type Fragment } from "../../../embedding/fragment";
import { membersOf } from "../../../syntax/yaml/tree";
import type { Context } from "../../../workspace/context";
import { joinPath } from "../../../workspace/paths";
import { buildCatalogue } from "../../shared/yaml/catalogue";
import { decode, type Decoded } from "../../shared/yaml/decode";
import { yamlOf, type YamlDocument } from "../../shared/yaml/document";
import type { Reader } from "../../shared/yaml/key-reports";
import type { Setting } from "../../shared/yaml/setting";
import type { Spot } from "../flag";
import { pathInConfigFolder, productInPath, telltalePath } from "../layout";
import { toolName } from "../options";
import { topKeysOf } from "../recognise";

const SECTIONS = ["mirrors", "configs", "auths"];

const loginRows = (parent: string): { path: string; type: string; secret: boolean }[] =>
  ["username", "password", "auth", "identity_token"].map((name) => ({
    path: `${parent}.${name}`,
    type: "string",
    secret: name !== "username",
  }));

export const registriesCatalogue = lazy(() =>
  buildCatalogue([
    { path: "mirrors", type: "map<object>" },
    { path: "mirrors.*.endpoint", type: "list<string>" },
    { path: "mirrors.*.rewrite", type: "map<string>" },
    { path: "configs", type: "map<object>" },
    { path: "configs.*.auth", type: "object" },
    ...loginRows("configs.*.auth"),
    { path: "configs.*.tls", type: "object" },
    ...["ca_file", "cert_file", "key_file"].map((name) => ({ path: `configs.*.tls.${name}`, type: "string" })),
    { path: "configs.*.tls.insecure_skip_verify", type: "bool" },
    { path: "auths", type: "map<object>", deprecated: true },
    ...loginRows("auths.*"),
  ]),
);

const SYNONYMS = {
  token: "identity_token",
  insecure: "insecure_skip_verify",
  skipverify: "insecure_skip_verify",
  user: "username",
  ca: "ca_file",
  cert: "cert_file",
  key: "key_file",
};

export interface Endpoint {
  readonly setting: Setting;
  /** With the scheme and the API's path filled in. Undefined if the text is no URL. */
  readonly url: Url | undefined;
}

export interface Mirror {
  readonly setting: Setting;
  /** Those that a template does not fill in. */
  readonly endpoints: readonly Endpoint[];
}

export interface Registries extends Reader {
  readonly document: YamlDocument;
  readonly context: Context;
  readonly decoded: Decoded;
  readonly mirrors: readonly Mirror[];
  readonly configs: readonly Setting[];
}

/** Without a scheme an endpoint is https, unless it is on loopback and another port than 443. */
export function endpointUrl(text: string): Url | undefined {
  const url = parseUrl(text);
  if (!url || !["", "http", "https"].includes(url.scheme)) return undefined;
  const scheme = url.scheme || (isLoopback(url.host) && !["", "443"].includes(url.port) ? "http" : "https");
  return { ...url, scheme, path: url.path.replace(/\/+$/, "") || "/v2" };
}

const decodeFile = perObject((fragment: Fragment): Pick<Registries, "document" | "decoded" | "mirrors" | "configs"> => {
  const document = yamlOf(fragment);
  const dialect = { keys: "exact", scalars: "yaml" } as const;
  const decoded = decode(document.root, {
    catalogue: registriesCatalogue(),
    dialect,
    partial: document.partial,
    synonyms: SYNONYMS,
  });
  const mirrors = decoded.root
    .get("mirrors")
    .children()
    .map((setting) => {
      const items = setting
        .get("endpoint")
        .children()
        .filter((item) => item.text().state === "known");
      return { setting, endpoints: items.map((item) => ({ setting: item, url: endpointUrl(item.stated() ?? "") })) };
    });
  return { document, decoded, mirrors, configs: decoded.root.get("configs").children() };
});

export function loadRegistries(fragment: Fragment, context: Context): Registries {
  const tool = toolName(productInPath(telltalePath(fragment, context.snapshot.root)));
  return { ...decodeFile(fragment), context, tool, text: fragment.text, spell: ({ name }) => name };
}

export function recognisesRegistries(fragment: Fragment, { snapshot }: Context): boolean {
  const { destination, text } = fragment;
  const keys = mightBeRke2(destination, text) ? topKeysOf(fragment) : undefined;
  if (!keys || keys.includes("apiVersion")) return false;
  const hasSection = keys.includes("mirrors") || keys.includes("configs");
  if (
    /^registr(?:ies|y)\.ya?ml$/i.test(renderedNameOf(destination)) ||
    /^registries[^/]*\.d\//.test(pathInConfigFolder(destination) ?? "")
  ) {
    const isInTellingPath =
      pathInConfigFolder(destination) !== undefined ||
      (PRODUCT_NAME.test(telltalePath(fragment, snapshot.root)) && /registries/i.test(destination));
    return hasSection || (isInTellingPath && !keys.includes("services"));
  }
  if (!hasSection || !keys.every((key) => SECTIONS.includes(key))) return false;
  const { root } = yamlOf(fragment);
  const entries = [...membersOf(root).values()].flatMap((section) => [...membersOf(section).values()]);
  return root
    ? entries.some((entry) => ["endpoint", "auth", "tls"].some((key) => membersOf(entry).has(key)))
    : /^\s+endpoint:/m.test(text);
}

const configsByName = perObject(({ configs }: Registries) => groupBy(configs, ({ name }) => name));

/** The entry of `configs` that applies to a server: the one named exactly as it, else `*`. */
export const configFor = (registries: Registries, authority: string): Setting | undefined =>
  (configsByName(registries).get(authority) ?? configsByName(registries).get("*"))?.[0];

/** The mirror endpoints of the node whose files lie below a folder. */
export function endpointsUnder(nodeRoot: string, { snapshot }: Context): (Url & Spot)[] {
  return ["etc/rancher/rke2", "etc/rancher/k3s", "."].flatMap((folder) => {
    const path = snapshot.follow(nodeRoot, joinPath(folder, "registries.yaml"));
    const file = path === undefined ? undefined : snapshot.file(path);
    if (!file) return [];
    const endpoints = decodeFile(wholeFile(file)).mirrors.flatMap((mirror) => mirror.endpoints);
    return endpoints.flatMap(({ setting, url }) => (url ? [{ ...url, at: setting.at, in: wholeFile(file) }] : []));
  });
}
