import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cli, makeFolder, type Files } from "./workspace";

/** A folder in which to run our commands, and the real openssl on what they wrote. */
export function workshop(files: Files = {}) {
  const folder = makeFolder(files);
  const words = (line: string, more: string[]) => [...line.split(" "), ...more];
  const run = (line: string, ...more: string[]) => cli(folder, words(line, more));
  const openssl = (line: string, ...more: string[]) =>
    execFileSync("openssl", words(line, more), { cwd: folder, encoding: "utf8", stdio: "pipe" });
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const list = (below = ".") =>
    readdirSync(join(folder, below), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) =>
        join(entry.parentPath, entry.name)
          .slice(join(folder, below).length + 1)
          .replaceAll("\\", "/"),
      )
      .sort();
  return {
    folder,
    run,
    openssl,
    read,
    list,
    /** Gives the standard output. */
    async succeed(line: string, ...more: string[]) {
      const { status, out, err } = await run(line, ...more);
      if (status !== 0) throw new Error(`${line}: ${err}${out}`);
      return out;
    },
    contents: (below = ".") => Object.fromEntries(list(below).map((name) => [name, read(join(below, name))])),
    certificate: (name: string) => new X509Certificate(read(name)),
    /** What openssl sees in a request. It throws unless the signature holds. */
    request(name: string) {
      // OpenSSL 3.0 exits with 0 even if it does not.
      const verdict = execFileSync("bash", ["-c", 'openssl req -verify -noout -in "$0" 2>&1', name], { cwd: folder });
      if (!/verify OK/.test(verdict.toString())) throw new Error(`${name}: ${verdict}`);
      return claimsIn(openssl("req -noout -text -nameopt utf8,sep_comma_plus -in", name));
    },
    signed: (name: string) => claimsIn(openssl("x509 -noout -text -nameopt utf8,sep_comma_plus -in", name)),
  };
}

function claimsIn(text: string) {
  const extension = (name: string) => new RegExp(`X509v3 ${name}:.*\\n *(.*)`).exec(text)?.[1].trim();
  return {
    subject: /Subject: ?(.*)/.exec(text)![1],
    key: `${/Public Key Algorithm: (\S+)/.exec(text)![1]} ${/Public-Key: \((\d+)/.exec(text)?.[1] ?? ""}`.trim(),
    names: extension("Subject Alternative Name")?.replaceAll("IP Address", "IP"),
    usages: extension("Extended Key Usage")?.replace(/TLS Web | Authentication/g, ""),
    keyUsages: extension("Key Usage"),
    constraints: extension("Basic Constraints"),
  };
}

export const clusterOf = (...addresses: string[]) =>
  `nodes:\n${addresses.map((address) => `  - { address: "${address}", user: ops, role: [controlplane, etcd, worker] }\n`).join("")}`;

/** `pairs` maps a name of the bundle to its certificate and key. */
export function stateWith(pairs: Record<string, [string, string]>) {
  const entries = Object.entries(pairs).map(([name, [certificatePEM, keyPEM]]) => [
    name,
    { name, certificatePEM, keyPEM },
  ]);
  const half = { certificatesBundle: Object.fromEntries(entries) };
  return JSON.stringify({ desiredState: half, currentState: half }, undefined, 2);
}
