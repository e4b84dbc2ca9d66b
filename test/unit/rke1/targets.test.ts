import { describe, expect, test } from "vitest";
import { service, version } from "../../support/rke1";
import { findingsIn, makeFolder, NODES } from "../../support/workspace";

async function verdict(snippet: string, release?: string): Promise<string> {
  const config = "rules:\n  rke1/ignore-docker-version: info\n";
  const folder = makeFolder({ "cluster.yml": NODES + snippet, ".rke-doctor.yaml": config });
  const findings = await findingsIn(folder, ...(release ? ["--target", `rke1@${release}`] : []));
  return findings.map(({ severity, rule }) => `${severity} ${rule.replace("rke1/", "")}`).join(", ");
}

const DROPPED = "warning not-in-release";
const REFUSED = "error not-in-release";
const DUAL = "    service_cluster_ip_range: 10.43.0.0/16,fd00:43::/112\n";
const admission = (apiVersion: string) =>
  service("kube-api", `admission_configuration: { kind: AdmissionConfiguration, apiVersion: ${apiVersion} }`);

describe("--target rke1@, on both sides of each boundary", () => {
  const rows: [string, string, Record<string, string>][] = [
    ["a later key", "enable_cri_dockerd: true\n", { "1.2": DROPPED, "1.3.0": "" }],
    ["a later key with its zero value", "enable_cri_dockerd: false\n", { "1.2": "" }],
    [
      "a key that came as a patch to two minors",
      "ingress: { http_port: 8080 }\n",
      { "1.0": DROPPED, "1.1.10": DROPPED, "1.1.11": "", "1.1": "", "1.2.1": DROPPED, "1.2.2": "", "1.3.0": "" },
    ],
    [
      "a key that was taken out",
      "network: { aci_network_provider: { acc_provision_operator_memory_limit: 1Gi } }\n",
      { "1.5.2": "", "1.5.3": DROPPED, "1.6": DROPPED },
    ],
    ["a Kubernetes minor", version("1.24.17"), { "1.3.12": REFUSED, "1.3.13": "" }],
    ["a Kubernetes patch", version("1.20.15"), { "1.2.13": REFUSED, "1.2.14": "" }],
    ["the aci plugin", "network: { plugin: aci }\n", { "1.2.3": REFUSED, "1.2.4": "error aci-settings" }],
    [
      "dual stack",
      `network: { plugin: calico }\nservices:\n  kube-api:\n${DUAL}  kube-controller:\n${DUAL}    cluster_cidr: 10.42.0.0/16,fd00:42::/56\n`,
      { "1.2": REFUSED, "1.3.0": "" },
    ],
    [
      "the early admission header",
      admission("apiserver.k8s.io/v1alpha1"),
      { "1.4.3": "", "1.4.4": "error object-header" },
    ],
    ["the later one", admission("apiserver.config.k8s.io/v1"), { "1.4.3": "error object-header", "1.4.4": "" }],
    [
      "RBAC off",
      `${version("1.24.17")}authorization: { mode: none }\n`,
      { "1.4.3": "warning authorization-off", "1.4.4": "error pod-security" },
    ],
    [
      "pod security policies",
      version("1.27.16") + service("kube-api", "pod_security_policy: true"),
      { "1.5": "error pod-security-policy", "1.6.0": "warning pod-security-policy" },
    ],
    ["ignore_docker_version", "ignore_docker_version: true\n", { "1.1.2": "", "1.1.3": "info ignore-docker-version" }],
    ["weave on the default version", "network: { plugin: weave }\n", { "1.4": "", "1.5.0": "warning weave-removed" }],
    [
      "aws on the default version",
      "cloud_provider: { name: aws }\n",
      { "1.4": "", "1.5.0": "warning aws-provider-removed" },
    ],
    [
      "a removed flag on the default version",
      service("kubelet", "extra_args: { network-plugin: cni }"),
      { "1.3.12": "", "1.3.13": "warning removed-flag" },
    ],
  ];
  for (const [name, snippet, verdicts] of rows) {
    test.each(Object.entries(verdicts))(`${name}, at %s`, async (release, expected) =>
      expect(await verdict(snippet, release)).toBe(expected),
    );
  }

  test("without a target, what any release takes is accepted", async () => {
    expect(await verdict(`enable_cri_dockerd: true\n${admission("apiserver.k8s.io/v1alpha1")}`)).toBe("");
  });
});

test("ignore_docker_version, which many healthy files have, gets its note only on request", async () => {
  expect(await findingsIn(makeFolder({ "cluster.yml": `${NODES}ignore_docker_version: true\n` }))).toEqual([]);
});
