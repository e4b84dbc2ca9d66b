import { sha256Hex } from "../../pki/hash";

/** Rancher's `--ca-checksum`: the hash of cacerts.pem's text, trimmed, plus one line feed. It is no fingerprint. */
export function caChecksum(file: Uint8Array): string {
  // Latin-1 keeps every byte, whatever the encoding of a comment.
  const text = Buffer.from(file).toString("latin1");
  const isBlank = (index: number): boolean => /[\t-\r ]/.test(text[index] ?? "");
  let [start, end] = [0, text.length];
  while (isBlank(start)) start++;
  while (end > start && isBlank(end - 1)) end--;
  return sha256Hex(Buffer.from(`${text.slice(start, end)}\n`, "latin1"));
}
