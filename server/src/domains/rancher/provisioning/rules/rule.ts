import type { Report, Rule, RuleInfo } from "../../../../workspace/rule";
import type { Manifest, ProvisionedCluster } from "../model";

/** A rule that judges each Cluster of a manifest alone. */
export const forEachCluster = (
  info: RuleInfo,
  judge: (cluster: ProvisionedCluster, manifest: Manifest) => Iterable<Report>,
): Rule<Manifest> => ({
  ...info,
  *check(manifest) {
    for (const cluster of manifest.clusters) yield* judge(cluster, manifest);
  },
});

export const inRancher = (...files: string[]): string => `rancher/rancher: ${files.join(", ")}`;
export const CRD = inRancher("pkg/crds/yaml/generated/provisioning.cattle.io_clusters.yaml");
export const WEBHOOK = "rancher/webhook: pkg/resources/provisioning.cattle.io/v1/cluster";

/** `lines` go below `rkeConfig`. */
export const example = (lines: string, name = "prod"): string => `apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  name: ${name}
spec:
  kubernetesVersion: v1.30.5+rke2r1
  rkeConfig:
${lines.replace(/^/gm, "    ")}
`;
