/* eslint-disable @typescript-eslint/no-require-imports -- `require` is the only way to load both lazily and synchronously */
import type * as Csr from "@peculiar/asn1-csr";
import type * as Ecc from "@peculiar/asn1-ecc";
import type * as Pkcs8 from "@peculiar/asn1-pkcs8";
import type * as Rsa from "@peculiar/asn1-rsa";
import type * as Schema from "@peculiar/asn1-schema";
import type * as X509 from "@peculiar/asn1-x509";
import { lazy } from "../base/lazy";

// Plain JavaScript decodes every algorithm alike under OpenSSL and under Electron's BoringSSL.
// Most sessions see no certificate, so start-up does not pay for these.
const schema = lazy(() => require("@peculiar/asn1-schema") as typeof Schema);
export const x509 = lazy(() => require("@peculiar/asn1-x509") as typeof X509);
export const csr = lazy(() => require("@peculiar/asn1-csr") as typeof Csr);
export const rsa = lazy(() => require("@peculiar/asn1-rsa") as typeof Rsa);
export const ecc = lazy(() => require("@peculiar/asn1-ecc") as typeof Ecc);
export const pkcs8 = lazy(() => require("@peculiar/asn1-pkcs8") as typeof Pkcs8);

export type Bytes = ArrayBuffer | Uint8Array;

/** Undefined if the bytes are not of that type. Bytes after the first value are ignored. */
export function parseAs<T>(type: new () => T, bytes: Bytes | null | undefined): T | undefined {
  if (!bytes) return undefined;
  const { AsnConvert } = schema();
  try {
    return AsnConvert.parse(bytes, type);
  } catch {
    return undefined;
  }
}

export const hexOf = (bytes: Bytes): string => Buffer.from(new Uint8Array(bytes)).toString("hex");

export const unsignedOf = (bytes: Bytes): bigint => BigInt(`0x0${hexOf(bytes)}`);

export const bitLengthOf = (bytes: Bytes): number => unsignedOf(bytes).toString(2).length;
