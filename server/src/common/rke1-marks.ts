import { isClusterFileName } from "./file-names";

const RKE1_MARK =
  /rancher_kubernetes_engine_config|system_images|kube-api["']?[ \t]*:|kubernetes_version[^\n]{0,200}-rancher/;

/** A cheap test that accepts whatever the RKE1 recogniser accepts. */
export function mightBeRke1(path: string, text: string): boolean {
  if (RKE1_MARK.test(text)) return true;
  if (!/\bnodes["']?[ \t]*[:：]/.test(text)) return false;
  const hasAddress = /\baddress\b/.test(text);
  const hasRole = /\b(?:controlplane|etcd|worker)\b/.test(text) || (/\brole\b/.test(text) && /\buser\b/.test(text));
  // A script names its cluster file in its text.
  return isClusterFileName(path) || /cluster[^\n]{0,200}\.ya?ml/i.test(text)
    ? hasAddress || hasRole
    : hasAddress && hasRole;
}

/** A cluster file that is only being started. It gets completion, though there is nothing to check yet. */
export const isRke1Draft = (path: string, text: string): boolean =>
  isClusterFileName(path) && text.length < 2000 && !/^(?:apiVersion|kind)[ \t]*:|^- (?:name|hosts):/m.test(text);

/** rke's state file, or a copy of one under another name. */
export const isRke1State = (path: string, text: string): boolean =>
  path.endsWith(".rkestate") ||
  /^\s*\{\s*"desiredState":\s*\{\s*"(?:rkeConfig|certificatesBundle)"/.test(text.slice(0, 200));
