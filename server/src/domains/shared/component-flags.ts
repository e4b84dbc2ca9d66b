export type Component =
  "kube-apiserver" | "kube-controller-manager" | "kube-scheduler" | "kubelet" | "kube-proxy" | "etcd";

/**
 * Flags that Kubernetes dropped, each with the first minor release that lacks it. The list is partial, so a name
 * that is not here proves nothing. From rancher/kontainer-driver-metadata, cis_config.go and k8s_service_options.go.
 */
const REMOVED_IN: Partial<Record<Component, Readonly<Record<string, number>>>> = {
  "kube-apiserver": { "repair-malformed-updates": 14, "insecure-port": 24 },
  "kube-controller-manager": { address: 24, "pod-eviction-timeout": 27 },
  "kube-scheduler": { address: 24 },
  kubelet: { "allow-privileged": 15, "network-plugin": 24, "cni-conf-dir": 24, "cni-bin-dir": 24 },
};

export function minorWithoutFlag(component: Component, flag: string): number | undefined {
  const flags = REMOVED_IN[component] ?? {};
  return Object.hasOwn(flags, flag) ? flags[flag] : undefined;
}
