/**
 * How far a file's syntax is known. `strings` has JSON's double-quoted strings, `prose` is any other named kind of
 * file, and `unknown` has no name to go by.
 */
export type HostKind = "pem" | "yaml" | "strings" | "shell" | "prose" | "unknown";

export const PEM_EXTENSION = /\.(?:pem|crt|cer|cert|key|csr)\b/i;

const HOSTS: readonly (readonly [RegExp, HostKind])[] = [
  [new RegExp(`${PEM_EXTENSION.source}$`, "i"), "pem"],
  [/\.(?:ya?ml|kubeconfig)$/i, "yaml"],
  [/\.(?:jsonc?|rkestate|tf|tfvars|tfstate|hcl|toml)$/i, "strings"],
  [/\.(?:sh|bash|zsh|env)$|^\.env\./i, "shell"],
  [/\./, "prose"],
];
const PEM_OPENING = /^\s*(?:[-\u2010-\u2015\u2212]+BEGIN\s|Bag Attributes|Certificate(?: Request)?:\r?\n)/;

export const hostKindOfText = (text: string): HostKind => (PEM_OPENING.test(text.slice(0, 256)) ? "pem" : "unknown");

export function hostKindOf(path: string, text: string): HostKind {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return HOSTS.find(([pattern]) => pattern.test(name))?.[1] ?? hostKindOfText(text);
}
