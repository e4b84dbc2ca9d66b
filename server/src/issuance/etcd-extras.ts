import { requestFileOf, certificateFileOf, type ListedCertificate } from "../domains/rke1/certificate-list";
import { joinPath } from "../workspace/paths";
import type { Files } from "./files";
import { asHostName, isAmong, namesIn, withoutRepeats, type HostName } from "./names";

/**
 * Extra etcd names are kept nowhere but in the requests themselves. rke writes the nodes' names, then a fixed tail, and
 * we write the extras after that. So a removed node's name, which must go, is told from an extra by its place.
 */

export const listedNames = ({ altNames }: ListedCertificate): HostName[] =>
  altNames.map(({ type, name }) => (type === "ip" && asHostName(name)) || { type: "DNS", text: name });

const DNS_TAIL = ["localhost", "kubernetes", "kubernetes.default", "kubernetes.default.svc"];

function extrasAmong(names: readonly HostName[], wanted: readonly HostName[]): HostName[] {
  const [dns, ips] = [names.filter(({ type }) => type === "DNS"), names.filter(({ type }) => type === "IP")];
  const tail = dns.findIndex((_, start) => DNS_TAIL.every((text, index) => dns[start + index]?.text === text));
  const loopback = ips.findLastIndex(({ text }) => text === "127.0.0.1");
  // A request that another tool wrote gives no such hint, and then nothing in it is dropped.
  if (tail < 0 || loopback < 0) return names.filter((name) => !isAmong(wanted, name));
  // The tail ends with the name under the cluster domain, and with one service address or, for dual stack, two.
  const [second, ...rest] = ips.slice(loopback + 2);
  const isServiceAddress = second !== undefined && isAmong(wanted.slice(-1), second);
  return [...dns.slice(tail + DNS_TAIL.length + 1), ...(second && !isServiceAddress ? [second] : []), ...rest];
}

/** Each run leaves all members with one list. A node that was away for a while has an older one, and is outvoted. */
function mostCommon(lists: readonly HostName[][]): HostName[][] {
  const texts = lists.map((names) => JSON.stringify(names));
  const votes = texts.map((text) => texts.filter((other) => other === text).length);
  return lists.filter((_, index) => votes[index] === Math.max(...votes));
}

/** The extra names that an earlier run gave the etcd members. */
export function extraEtcdNames(files: Files, folder: string, members: readonly ListedCertificate[]): HostName[] {
  const wanted = members[0] ? listedNames(members[0]) : [];
  const claimsOf = (stem: string): HostName[][] => {
    const claims =
      files.requestAt(joinPath(folder, requestFileOf(stem))) ??
      files.certificatesAt(joinPath(folder, certificateFileOf(stem)))[0]?.certificate;
    return claims ? [namesIn(claims)] : [];
  };
  const current = members.flatMap(({ name }) => claimsOf(name));
  // The files of removed nodes stay and go stale, so they count only if every member is new.
  const former = (): HostName[][] =>
    files.workspace
      .list(folder)
      .flatMap((name) => /^(kube-etcd-.+)-csr\.pem$/.exec(name)?.[1] ?? [])
      .flatMap(claimsOf);
  return withoutRepeats(
    mostCommon(current.length > 0 ? current : former()).flatMap((names) => extrasAmong(names, wanted)),
  );
}
