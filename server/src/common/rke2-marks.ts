import { renderedNameOf } from "./file-names";

/** Keys that, two at a time, tell an RKE2 or K3s file from any other. `server`, `token` and `debug` tell nothing. */
export const DISTINCTIVE_KEY = [
  "tls-san|cni|selinux|agent-token|token-file|with-node-id|private-registry|system-default-registry|embedded-registry",
  "protect-kernel-defaults|secrets-encryption|datastore-endpoint|cloud-provider-name|advertise-address|ingress-controller",
  "write-kubeconfig[a-z-]{0,6}|node-(?:taint|label|ip|name|external-ip)|(?:cluster|service)-cidr|cluster-(?:dns|init|domain)",
  "(?:kubelet|etcd|kube-[a-z-]{1,30})-(?:arg|extra-mount|extra-env|image)|etcd-(?:s3|snapshot|expose|disable)[a-z-]{0,30}",
  "flannel-[a-z6-]{1,20}|control-plane-(?:resource|probe)-[a-z]{1,20}",
  "disable-(?:etcd|apiserver|scheduler|kube-proxy|network-policy|(?:cloud|helm)-controller|controller-manager)",
].join("|");

/** A full token, or RKE2's own port. */
export const JOIN_MARK = /\bK10[0-9a-f]{8}|:9345\b/;

export const PRODUCT_NAME = /rke2|k3s/i;

/** The files from which systemd gives RKE2, K3s or Rancher's agent their environment. */
export const ENVIRONMENT_FILE_NAME =
  /^(?:rke2-(?:server|agent|sa)|k3s(?:-agent)?|rancher-system-agent)(?:\.service)?(?:\.env)?$/;

const TEXT_MARK = new RegExp([JOIN_MARK.source, "HelmChartConfig", "\\bmirrors[\"']?[ \\t]*:"].join("|"));
const LOGIN_MARK = /\bconfigs["']?[ \t]*:[^]*\b(?:auth|tls)["']?[ \t]*:/;

const KEY_MARK = new RegExp(`(?:${DISTINCTIVE_KEY})\\+?["']?[ \\t]*[:=：]`, "g");

/** One such key alone, as in `selinux=0` or `--node-name=a`, is in many files of other tools. */
function hasDistinctiveKeys(text: string): boolean {
  const marks = text.matchAll(KEY_MARK);
  return !marks.next().done && (!marks.next().done || /\brke2-|servicelb|traefik/.test(text));
}

/** A script, a playbook or a document names the files that it writes. */
const namesOurFile = (text: string): boolean =>
  (/registr(?:ies|y)\.ya?ml/.test(text) && /<<|mirrors|configs|rke2|k3s/.test(text)) ||
  (/rke2|k3s|rancher-system-agent/i.test(text) &&
    /config[\w-]*\.ya?ml|config\.d\/|(?:rke2|k3s)\.config\b|_proxy\b|\.env\b|(?:default|sysconfig)\/(?:rke2|k3s)/i.test(
      text,
    ));

export function mightBeRke2Path(path: string): boolean {
  const name = renderedNameOf(path);
  if (ENVIRONMENT_FILE_NAME.test(name) || /^registr.*\.ya?ml$/i.test(name)) return true;
  return PRODUCT_NAME.test(path) && /config[^/]*\.ya?ml|\/config\.d\//i.test(path);
}

/** A cheap test that accepts whatever the recognisers of RKE2's and K3s's files accept. */
export function mightBeRke2(path: string, text: string): boolean {
  return (
    mightBeRke2Path(path) ||
    namesOurFile(text) ||
    hasDistinctiveKeys(text) ||
    TEXT_MARK.test(text) ||
    (text.length < 100_000 && LOGIN_MARK.test(text))
  );
}
