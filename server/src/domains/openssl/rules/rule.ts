import type { Report, RuleInfo } from "../../../workspace/rule";
import type { Cnf } from "../model";

/** The model holds all that a rule needs, so making a request can run the rules too. */
export interface OpensslRule extends RuleInfo {
  check(cnf: Cnf): Iterable<Report>;
}

export const inManual = (page: string): string => `OpenSSL 3.0: ${page}`;

const lines = (...parts: string[]): string => parts.map((part) => `${part}\n`).join("");

export const exampleRequest = (...settings: string[]): string => lines("[req]", ...settings);

export const exampleSubject = (...fields: string[]): string =>
  lines("[req]", "prompt = no", "distinguished_name = subject", "[subject]", ...fields);

export const exampleExtensions = (...extensions: string[]): string => lines("[v3_req]", ...extensions);

export const exampleNames = (...names: string[]): string =>
  exampleExtensions("subjectAltName = @alt_names", "[alt_names]", ...names);
