/**
 * What a text must hold for a mark of RKE1, RKE2, Rancher or a command to fit it, in any letter case. One pass for
 * these stands in for twenty regular expressions, which took half the time of a scan. A new mark may need a word here.
 */
const KEY_WORDS = [
  "rancher cattle rke2 k3s etcd openssl system-agent",
  // RKE1
  "nodes system_images kube-",
  // RKE2 and K3s
  "registr mirrors configs helmchartconfig k10 :9345 tls-san cni selinux agent-token token-file node- kubelet-",
  "write-kubeconfig protect-kernel secrets-encryption datastore- cloud-provider advertise- -cidr cluster- flannel-",
  "control-plane disable-",
  // The Rancher chart
  "privateca agenttlsmode bootstrappassword usebundled ingress hostname noproxy auditlog letsencrypt",
  "additionaltrusted tls-ca",
].flatMap((line) => line.split(" "));

const encoder = new TextEncoder();

/** The low five bits of the last three bytes, which are the same in either case. */
const rolled = (hash: number, byte: number): number => ((hash << 5) | (byte & 31)) & 0x7fff;

const WORDS_BY_END = new Map<number, Uint8Array[]>();
const IS_END = new Uint8Array(0x8000);
for (const word of KEY_WORDS.map((text) => encoder.encode(text))) {
  const hash = word.reduce(rolled, 0);
  WORDS_BY_END.set(hash, [...(WORDS_BY_END.get(hash) ?? []), word]);
  IS_END[hash] = 1;
}

function hasWordEndingAt(bytes: Uint8Array, end: number, hash: number): boolean {
  for (const word of WORDS_BY_END.get(hash) ?? []) {
    const start = end - word.length;
    let at = 0;
    while (at < word.length && ((bytes[start + at] ?? 0) | 32) === ((word[at] ?? 0) | 32)) at++;
    if (at === word.length) return true;
  }
  return false;
}

// A loop over bytes is three times as fast as one over a string, or a regular expression.
const scratch = new Uint8Array(2 ** 16);

export function hasKeyWord(text: string): boolean {
  const { read, written } = encoder.encodeInto(text, scratch);
  const bytes = read === text.length ? scratch.subarray(0, written) : encoder.encode(text);
  const [isEnd, length] = [IS_END, bytes.length];
  for (let at = 0, hash = 0; at < length; at++) {
    hash = rolled(hash, bytes[at] ?? 0);
    if (isEnd[hash] === 1 && hasWordEndingAt(bytes, at + 1, hash)) return true;
  }
  return false;
}
