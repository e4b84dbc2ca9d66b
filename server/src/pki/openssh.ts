import type { KeyType } from "./algorithms";
import { bitLengthOf } from "./asn1";

const MAGIC = "openssh-key-v1\0";

const KEY_TYPES = new Map<string, KeyType>([
  ["ssh-rsa", { algorithm: "RSA" }],
  ["ssh-dss", { algorithm: "DSA" }],
  ["ssh-ed25519", { algorithm: "Ed25519" }],
  ["ecdsa-sha2-nistp256", { algorithm: "EC", curve: "P-256" }],
  ["ecdsa-sha2-nistp384", { algorithm: "EC", curve: "P-384" }],
  ["ecdsa-sha2-nistp521", { algorithm: "EC", curve: "P-521" }],
  ["sk-ssh-ed25519@openssh.com", { algorithm: "Ed25519-SK" }],
  ["sk-ecdsa-sha2-nistp256@openssh.com", { algorithm: "EC-SK", curve: "P-256" }],
]);

/** Up to `count` length-prefixed fields, and what follows them. */
function readFields(bytes: Buffer, count: number): { fields: Buffer[]; rest: Buffer } {
  const fields: Buffer[] = [];
  let rest = bytes;
  while (fields.length < count && rest.length >= 4 && rest.readUInt32BE() <= rest.length - 4) {
    const end = 4 + rest.readUInt32BE();
    fields.push(rest.subarray(4, end));
    rest = rest.subarray(end);
  }
  return { fields, rest };
}

/** Reads the public half of an OpenSSH private key file, which a passphrase leaves in the clear. */
export function describeOpenSshKey(content: Uint8Array): (Partial<KeyType> & { encrypted: boolean }) | undefined {
  const bytes = Buffer.from(content);
  if (bytes.toString("latin1", 0, MAGIC.length) !== MAGIC) return undefined;
  const header = readFields(bytes.subarray(MAGIC.length), 3);
  const [cipher] = header.fields;
  // The number of keys comes next, and is always 1.
  const [publicHalf, privateHalf] = readFields(header.rest.subarray(4), 2).fields;
  if (!cipher || !publicHalf || !privateHalf) return undefined;
  const [name, , modulus] = readFields(publicHalf, 3).fields;
  const type = KEY_TYPES.get(String(name));
  const bits = type?.algorithm === "RSA" && modulus ? bitLengthOf(modulus) : undefined;
  return { ...type, bits, encrypted: cipher.toString() !== "none" };
}
