import type { Issued } from "../../support/issue";
import { expectFindings, type Expected } from "../../support/marked";

/** Marks the first BEGIN line. */
export const marked = (pem: Issued | string) =>
  (typeof pem === "string" ? pem : pem.pem).replace(/-+BEGIN [A-Z0-9 ]+-+/, "«$&»");

/** Base64 with its first 64 characters marked. */
export const markedBase64 = (pem: string) => Buffer.from(pem).toString("base64").replace(/.{64}/, "«$&»");

/** Findings are written without their `cert/`. */
export const expectIn = (name: string, text: string, findings: string[], expected: Expected = {}) =>
  expectFindings(
    text,
    findings.map((finding) => finding.replace(" ", " cert/")),
    { name, ...expected },
  );

export const secret = (section: string, ...members: string[]) =>
  ["apiVersion: v1", "kind: Secret", `${section}:`, ...members.map((member) => `  ${member.trimEnd()}`), ""].join("\n");
