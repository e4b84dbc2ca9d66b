import { createHash } from "node:crypto";

/** In lower case. */
export const sha256Hex = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");
