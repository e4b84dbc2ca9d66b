import { test } from "vitest";
import { expectFindings, type Expected } from "./marked";
import { NODES } from "./workspace";

/** A snippet that lists no nodes gets a healthy one. */
export const asCluster = (snippet: string) =>
  /^ {0,2}«?nodes»?:|rancher_kubernetes/m.test(snippet) ? snippet : NODES + snippet;

/** A second node, a worker unless the keys say otherwise. */
export const withNode = (keys: string) =>
  `${NODES}  - { ${keys}${/\brole/.test(keys) ? "" : ", role: [worker]"}${/\buser/.test(keys) ? "" : ", user: ops"} }\n`;

export const service = (name: string, ...lines: string[]) =>
  `services:\n  ${name}:\n${lines.map((line) => `    ${line}\n`).join("")}`;

export const version = (number: string) => `kubernetes_version: v${number}-rancher1-1\n`;

/** `finding` is a severity and a rule without `rke1/`. */
export function fires(name: string, finding: string, marked: string, expected?: Expected) {
  test(name, () => expectFindings(asCluster(marked), [finding.replace(" ", " rke1/")], expected));
}

export function quiet(name: string, text: string, setup?: Expected) {
  test(`quiet: ${name}`, () => expectFindings(asCluster(text), [], setup));
}
