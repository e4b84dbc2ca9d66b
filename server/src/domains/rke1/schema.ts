import { t } from "@vscode/l10n";
import type { JsonSchema } from "../../workspace/domain";
import { lineageOf, type Field } from "../shared/yaml/catalogue";
import { objectSchema, type SchemaTexts } from "../shared/yaml/json-schema";
import { RANCHER_WRAPPER, rancherSpelling, rke1Catalogue } from "./catalogue";
import { describeDefault, describeKey, describeValue } from "./descriptions";
import { listedVersions, NEWEST_DEFAULT } from "./kubernetes-version";
import type { Form } from "./recognise";

const ZERO_VALUES: Readonly<Record<string, string>> = { bool: "`false`", int: "`0`", float: "`0`" };

function facts(field: Field): string[] {
  const stated = field.default === undefined ? describeDefault(field.path) : `\`${field.default}\``;
  // Keys inside a Kubernetes object came with that object.
  const origin = lineageOf(field).findLast(({ since }) => since !== undefined);
  const since = [origin?.since, ...(origin?.again ?? [])].join(", ");
  return [
    ...(field.required ? [] : [t("Default: {0}", stated ?? ZERO_VALUES[field.type] ?? t("none"))]),
    field.last ? t("From RKE {0} to {1}", since, field.last) : t("Since RKE {0}", since),
    ...(field.deprecated ? [t("Deprecated")] : []),
  ];
}

const NODE_SNIPPET = ["address: ${1:192.0.2.10}", "  user: ${2:ubuntu}", "  role: [${3:controlplane, etcd, worker}]"];

function nodeSnippets(): JsonSchema {
  const snippet = {
    label: t("Node"),
    markdownDescription: t("A node with its address, SSH user and roles."),
    bodyText: NODE_SNIPPET.join("\n"),
  };
  return { defaultSnippets: [snippet] };
}

function clusterSnippet(label: string, markdownDescription: string, count: number): JsonSchema {
  const nodes = Array.from({ length: count }, (_, index) => [
    `  - address: \${${index + 3}:192.0.2.${11 + index}}`,
    `    user: \${${count + 3}:ubuntu}`,
    "    role: [controlplane, etcd, worker]",
  ]);
  const lines = ["cluster_name: ${1:local}", `kubernetes_version: \${2:${NEWEST_DEFAULT}}`, "nodes:", ...nodes.flat()];
  return { label, markdownDescription, bodyText: [...lines, "network:", "  plugin: canal"].join("\n") };
}

const TEXTS: SchemaTexts = {
  describe: (field) => describeKey(field.path),
  describeValue: (field, value) => describeValue(field.path, value),
  facts,
  offers: (field) => (field.path === "kubernetes_version" ? listedVersions().map(({ text }) => text) : undefined),
  extend: (field) => (field.path === "nodes" ? nodeSnippets() : undefined),
};

export function rke1Schema(form: Form): JsonSchema {
  const { root } = rke1Catalogue();
  if (form === "cli") {
    const defaultSnippets = [
      clusterSnippet(t("Cluster of three nodes"), t("A whole cluster.yml that survives the loss of one node."), 3),
      clusterSnippet(t("Cluster of one node"), t("A whole cluster.yml for a single machine."), 1),
    ];
    return { ...objectSchema(root, TEXTS), defaultSnippets };
  }
  const settings = objectSchema(root, { ...TEXTS, names: (field) => [rancherSpelling(field), field.name] });
  const markdownDescription = t(
    "The RKE settings of a cluster that Rancher manages. The keys beside this one are Rancher's own.",
  );
  return form === "rancher"
    ? { type: "object", properties: { [RANCHER_WRAPPER]: { ...settings, markdownDescription } } }
    : settings;
}
