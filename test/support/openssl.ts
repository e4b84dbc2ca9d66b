import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

function withFiles<T>(files: Record<string, string>, use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "rke-doctor-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o600 });
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs the real openssl in a temporary folder that holds `files`, and returns what it prints. */
export function openssl(args: string[], files: Record<string, string> = {}): string {
  return withFiles(files, (cwd) => execFileSync("openssl", args, { cwd, encoding: "utf8", stdio: "pipe" }));
}

/** `options` are those of `-pkeyopt`. The key is unencrypted PKCS#8. */
export const makeKey = (algorithm: string, ...options: string[]): string =>
  openssl(["genpkey", "-algorithm", algorithm, ...options.flatMap((option) => ["-pkeyopt", option])]);

export const makeEcKey = (curve = "P-256"): string => makeKey("EC", `ec_paramgen_curve:${curve}`);

export const makeRsaKey = (bits = 2048): string => makeKey("RSA", `rsa_keygen_bits:${bits}`);

export interface RequestOptions {
  key?: string;
  subject?: string;
  /** Lines of an OpenSSL extension section. */
  extensions?: string[];
  /** OpenSSL's `string_mask`, which picks the string types of the subject. */
  stringMask?: string;
  args?: string[];
}

export function makeRequest(options: RequestOptions = {}): string {
  const { key = makeEcKey(), subject = "/CN=test", extensions = [], stringMask = "utf8only", args = [] } = options;
  const config = ["[req]", "distinguished_name=dn", `string_mask=${stringMask}`, "[dn]", "[ext]", ...extensions];
  const section = extensions.length > 0 ? [args.includes("-x509") ? "-extensions" : "-reqexts", "ext"] : [];
  return openssl(
    ["req", "-new", "-config", "cnf", "-key", "key", "-utf8", "-multivalue-rdn", "-subj", subject, ...section, ...args],
    { key, cnf: config.join("\n") },
  );
}

export interface CertificateOptions extends RequestOptions {
  /** Without one, the certificate is self-signed. */
  issuer?: { certificate: string; key: string };
  days?: number;
}

export function makeCertificate({ issuer, days = 365, args = [], ...options }: CertificateOptions = {}): string {
  const own = ["-days", String(days), ...args];
  if (!issuer) return makeRequest({ ...options, args: ["-x509", ...own] });
  return openssl(["x509", "-req", "-in", "csr", "-CA", "ca", "-CAkey", "key", "-extfile", "ext", ...own], {
    csr: makeRequest({ ...options, extensions: [] }),
    ca: issuer.certificate,
    key: issuer.key,
    ext: (options.extensions ?? []).join("\n"),
  });
}

/** Needs `ssh-keygen`. */
export function makeOpenSshKey(type: string, passphrase = "", ...args: string[]): string {
  return withFiles({}, (cwd) => {
    execFileSync("ssh-keygen", ["-q", "-t", type, "-N", passphrase, "-f", "key", ...args], { cwd });
    return readFileSync(join(cwd, "key"), "utf8");
  });
}

export const derOf = (pem: string): Buffer => Buffer.from(pem.replace(/-----.*-----/g, ""), "base64");

export const wrap = (text: string, width: number): string[] => text.match(new RegExp(`.{1,${width}}`, "g")) ?? [];

export const pemOf = (label: string, der: Buffer): string =>
  [`-----BEGIN ${label}-----`, ...wrap(der.toString("base64"), 64), `-----END ${label}-----`, ""].join("\n");

/** A certificate whose base64 ends in exactly `padding` equals signs. Ed25519 signatures have a fixed size. */
export function makePaddedCertificate(name: string, padding: number): string {
  const key = makeKey("ed25519");
  for (let unit = "x"; ; unit += "x") {
    const pem = makeCertificate({ key, subject: `/CN=${name}/OU=${unit}`, args: ["-set_serial", "1"] });
    if (pem.split("=").length - 1 === padding) return pem;
  }
}
