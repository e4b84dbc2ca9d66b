import type { CertificateRule } from "./rule";

export const CERTIFICATE_RULES: readonly CertificateRule[] = [];
