import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { perObject } from "../base/lazy";
import type { Certificate } from "./certificate";
import { publicKeyIdOf } from "./identity";
import { publicKeyOf, type Proof } from "./signature";

const publicHalfOf = perObject((privateKey: Uint8Array): KeyObject | undefined => {
  for (const type of ["pkcs8", "pkcs1", "sec1"] as const) {
    try {
      return createPublicKey(createPrivateKey({ key: Buffer.from(privateKey), format: "der", type }));
    } catch {
      // Go tries each form in turn too, whatever the label says.
    }
  }
  return undefined;
});

/** The `publicKeyId` of the certificates that a private key, given as DER, belongs to. */
export function idOfPrivateKey(privateKey: Uint8Array): string | undefined {
  const key = publicHalfOf(privateKey);
  return key && publicKeyIdOf(key.export({ format: "der", type: "spki" }));
}

/** Takes the DER of a private key. An encrypted one is `unchecked`. */
export function checkKeyMatch(certificate: Certificate, privateKey: Uint8Array): Proof {
  const [wanted, given] = [publicKeyOf(certificate), publicHalfOf(privateKey)];
  if (!wanted || !given) return "unchecked";
  return wanted.asymmetricKeyType === given.asymmetricKeyType && wanted.equals(given) ? "holds" : "fails";
}
