import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeCertificate, makeEcKey, type CertificateOptions } from "./openssl";

export interface Pair {
  certificate: string;
  key: string;
}

export function makePair(name: string, { key = makeEcKey(), ...options }: CertificateOptions = {}): Pair {
  return { key, certificate: makeCertificate({ subject: `/CN=${name}`, key, ...options }) };
}

export const makeAuthority = (name: string, options: CertificateOptions = {}): Pair =>
  makePair(name, { extensions: ["basicConstraints=critical,CA:TRUE"], days: 3650, ...options });

function bytesFromOpenssl(args: string[], files: Record<string, string>): Buffer {
  const cwd = mkdtempSync(join(tmpdir(), "rke-doctor-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text, { mode: 0o600 });
    return execFileSync("openssl", args, { cwd, stdio: "pipe" });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const makePkcs7 = (certificates: string, form: "PEM" | "DER"): Buffer =>
  bytesFromOpenssl(["crl2pkcs7", "-nocrl", "-certfile", "in", "-outform", form], { in: certificates });

/** With open lengths, as Java and Windows write it. */
export const makeStreamedPkcs7 = ({ certificate, key }: Pair): Buffer =>
  bytesFromOpenssl(
    ["cms", "-sign", "-stream", "-nodetach", "-in", "cert", "-signer", "cert", "-inkey", "key", "-outform", "DER"],
    { cert: certificate, key },
  );

/** `certificate` may be followed by its chain. */
export const makePkcs12 = ({ certificate, key }: Pair, password: string, ...args: string[]): Buffer =>
  bytesFromOpenssl(["pkcs12", "-export", "-in", "cert", "-inkey", "key", "-passout", `pass:${password}`, ...args], {
    cert: certificate,
    key,
  });

/** Holds what Markdown, a lens and a terminal would act on. */
export const HOSTILE_NAME = "[x](command:a) `$(zap)` <b>\u001b[2J\u009b\u202e";
