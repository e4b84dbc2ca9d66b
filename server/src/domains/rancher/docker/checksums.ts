import { encodeText } from "../../../base/encoding";
import { perObject } from "../../../base/lazy";
import { sha256Hex } from "../../../pki/hash";
import { caChecksum } from "../../certificates/checksum";
import { certificatesIn, type PemInput } from "../../certificates/inventory";
import { isComplete } from "../../certificates/usage";

/** The usual wrong ways to compute `--ca-checksum`. */
export type Slip = "no-newline" | "raw-file" | "fingerprint" | "leaf";

interface Hashes {
  readonly right: string;
  readonly ofFile: string;
  readonly withoutNewline: string;
  readonly ofFirstBlock: string;
  readonly fingerprints: readonly string[];
}

/** Undefined where the bytes that Rancher reads are not known. */
export const hashesOf = perObject((input: PemInput): Hashes | undefined => {
  const { text, encoding, invalidAt } = input.inventory.fragment.file;
  if (invalidAt !== undefined || !isComplete(input)) return undefined;
  const bytes = encodeText(text, encoding);
  return {
    right: caChecksum(bytes),
    ofFile: sha256Hex(bytes),
    withoutNewline: sha256Hex(encodeText(text.trim(), encoding)),
    ofFirstBlock: caChecksum(Buffer.from(text.slice(input.blocks[0]?.at.start, input.blocks[0]?.at.end))),
    fingerprints: certificatesIn(input).flatMap(({ pem }) => (pem.der ? sha256Hex(pem.der) : [])),
  };
});

/** The digits of a checksum, however a tool printed them. */
export const digitsOf = (written: string): string => written.toLowerCase().replace(/^sha256[:=]|:|\s+-?$/g, "");

export function slipIn(digits: string, cacerts: PemInput, served: PemInput | undefined): Slip | undefined {
  const [ca, leaf] = [hashesOf(cacerts), served && hashesOf(served)];
  if (!ca || digits === ca.right) return undefined;
  if (digits === ca.withoutNewline) return "no-newline";
  if (digits === ca.ofFile) return "raw-file";
  if (ca.fingerprints.includes(digits)) return "fingerprint";
  const ofLeaf = leaf && [leaf.right, leaf.ofFile, leaf.withoutNewline, leaf.ofFirstBlock, ...leaf.fingerprints];
  return ofLeaf?.includes(digits) ? "leaf" : undefined;
}
