import { isRke1Draft, mightBeRke1 } from "../../common/concern";
import { isClusterFileName, mayBeYaml } from "../../common/file-names";
import { closestName, foldName } from "../../base/suggest";
import type { Fragment } from "../../embedding/fragment";
import { membersOf, textOf, type Content } from "../../syntax/yaml/tree";
import { yamlOf } from "../shared/yaml/document";
import { RANCHER_KEYS, RANCHER_WRAPPER, rke1Catalogue, ROLES } from "./catalogue";

/** Who reads the file: the rke command, or Rancher, in its present form or that of Rancher 2.0 to 2.2. */
export type Form = "cli" | "rancher" | "early-rancher";

const ROLE_WORD = new RegExp(`\\b(?:${ROLES.join("|")})\\b`);

function isMostlyKnown(names: Iterable<string>, isKnown: (name: string) => boolean): boolean {
  const all = [...names];
  return all.filter(isKnown).length * 2 >= all.length;
}

function isTopLevelKey(name: string): boolean {
  const { folded, fields } = rke1Catalogue().root;
  return folded.has(foldName(name)) || RANCHER_KEYS.has(name) || closestName(name, fields.keys()) !== undefined;
}

function hasNodes(top: Map<string, Content>, destination: string): boolean {
  const nodes = top.get("nodes");
  // Without its dash, the only node is a mapping.
  const items = nodes?.kind === "sequence" ? nodes.items : nodes ? [nodes] : [];
  const nameSaysCluster = isClusterFileName(destination) && isMostlyKnown(top.keys(), isTopLevelKey);
  return items.some((item) => {
    const node = membersOf(item);
    const role = node.get("role");
    const hasRole = (role?.kind === "sequence" ? role.items : [role]).some((name) =>
      ROLE_WORD.test(textOf(name) ?? ""),
    );
    return nameSaysCluster ? node.has("address") || hasRole : node.has("address") && hasRole;
  });
}

function hasRkeSettings(top: Map<string, Content>): boolean {
  const hasMark =
    textOf(top.get("kubernetes_version"))?.includes("-rancher") ||
    top.has("system_images") ||
    membersOf(top.get("services")).has("kube-api");
  // A file of Ansible or Terraform variables may hold one of these among many of its own.
  return hasMark && isMostlyKnown(top.keys(), isTopLevelKey);
}

/** For text that does not parse, or whose indentation is not made of spaces. */
function looksLikeRke1(text: string): boolean {
  if (/^\ufeff?(?:apiVersion|kind)[ \t]*:/m.test(text)) return false;
  const nodes = /^\ufeff?(?:nodes|\s{0,8}"nodes")[ \t]*[:：]/m.exec(text);
  const below = nodes ? text.slice(nodes.index) : "";
  const hasNodeList = /\baddress"?[ \t]*[:：]/.test(below) && ROLE_WORD.test(below);
  return hasNodeList || new RegExp(`^\\ufeff?${RANCHER_WRAPPER}[ \\t]*:`, "m").test(text);
}

export function recognisesRke1(fragment: Fragment): boolean {
  const { text, destination, embedded } = fragment;
  if (!mightBeRke1(destination, text)) return false;
  const { root, fault, hasControlLines, unread } = yamlOf(fragment);
  const isUnreadable = fault !== undefined || hasControlLines || (root?.kind !== "mapping" && unread !== undefined);
  if (isUnreadable || /^[\u00a0\u3000]/m.test(text))
    return (mayBeYaml(destination) || (embedded && destination === "")) && looksLikeRke1(text);
  const top = membersOf(root);
  if (top.has("apiVersion") || top.has("kind")) return false;
  return top.has(RANCHER_WRAPPER) || hasNodes(top, destination) || hasRkeSettings(top);
}

/** Every top-level key so far is RKE1's, or the start of one. */
export function isDraftOfRke1({ destination, text }: Fragment): boolean {
  const known = [...rke1Catalogue().root.fields.keys()];
  const keys = Array.from(text.matchAll(/^[\w-]+(?=:)/gm), ([key]) => key);
  return isRke1Draft(destination, text) && keys.every((key) => known.includes(key));
}

export function formOf(fragment: Fragment): Form {
  const { root, partial } = yamlOf(fragment);
  if (root?.kind !== "mapping") return fragment.text.includes(RANCHER_WRAPPER) ? "rancher" : "cli";
  const top = membersOf(root);
  if (top.has(RANCHER_WRAPPER)) return "rancher";
  const meansNodes = [...top.keys()].some((name) => closestName(name, ["nodes"]) !== undefined);
  return meansNodes || partial || top.size === 0 ? "cli" : "early-rancher";
}
