import { perObject } from "../../../base/lazy";
import { closestName } from "../../../base/suggest";
import { mayBeYaml } from "../../../common/file-names";
import { mightTellOfChart } from "../../../common/rancher-marks";
import type { Fragment } from "../../../embedding/fragment";
import { membersOf, type Content } from "../../../syntax/yaml/tree";
import type { Field } from "../../shared/yaml/catalogue";
import { yamlOf } from "../../shared/yaml/document";
import { chartCatalogue } from "./catalogue";

const TELLING = /^(?:privateCA|agentTLSMode|bootstrapPassword|rancherImage(?:Tag|PullPolicy)?|useBundledSystemChart)$/;

function holdsOtherKeys(field: Field | undefined, node: Content): boolean {
  if (!field || field.shape.kind === "any") return false;
  const { shape } = field;
  return [...membersOf(node).keys()].some((name) => shape.kind !== "object" || !shape.fields.has(name));
}

/** Whether a text is the chart's values by its own keys, with no helm command to say so. */
export const tellsOfChart = perObject((fragment: Fragment): boolean => {
  const { text, destination, isShell } = fragment;
  if (isShell || !mayBeYaml(destination) || !mightTellOfChart(text)) return false;
  const { root } = yamlOf(fragment);
  const members = membersOf(root);
  const names = root ? [...members.keys()] : (text.match(/(?<=^\ufeff?)[\w.-]+(?=[ \t]*:)/gm) ?? []);
  const hasSource = root
    ? membersOf(membersOf(members.get("ingress")).get("tls")).get("source")?.kind === "scalar"
    : names.includes("ingress") && /^\s+tls:\s+source:/m.test(text);
  const telling = names.filter((name) => TELLING.test(name));
  const signs = telling.length + Number(hasSource);
  if (signs === 0 || names.includes("apiVersion")) return false;
  // NeuVector's chart has a bootstrapPassword too, and others copied the ingress block. Their other keys give them away.
  const { fields } = chartCatalogue().root;
  const unknown = names.filter((name) => !fields.has(name) && closestName(name, fields.keys()) === undefined).length;
  const isOwnKey = telling.some((name) => name !== "bootstrapPassword");
  // Most charts have an ingress and a tls. Where little else speaks for Rancher, they count only with its content.
  const isDoubtful = unknown > 0 && signs === 1 && !isOwnKey && !names.includes("hostname");
  const misfits = [...members].filter(([name, node]) => isDoubtful && holdsOtherKeys(fields.get(name), node));
  const foreign = unknown + misfits.length;
  return isOwnKey && signs > 1 ? 3 * foreign <= 2 * names.length : 2 * foreign < names.length + Number(isOwnKey);
});
