import type { Example, Report, RuleInfo } from "../../../workspace/rule";
import { inManual } from "../rules/rule";
import type { Signing } from "./model";

export interface SigningRule extends RuleInfo {
  judge(signing: Signing): Iterable<Report>;
}

export const source = inManual("openssl-x509(1)");

export const scriptExample = (bad: string, good: string): Example => ({
  bad: `${bad}\n`,
  good: `${good}\n`,
  path: "sign.sh",
  language: "sh",
});

export const signing = (options: string, request = "a.csr", key = "ca.key"): string =>
  `openssl x509 -req -in ${request} -CA ca.crt -CAkey ${key} -out a.crt \\\n  ${options}`;
