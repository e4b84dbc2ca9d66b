/** Far above real use. They keep a hostile or runaway file from exhausting time or memory. */
export const LIMITS = {
  fileBytes: 32 * 1024 * 1024,
  nesting: 100,
  /** Values read through YAML aliases in one document. */
  aliasExpansion: 1_000_000,
  /** Texts within texts, such as a here-document in a cloud-init command in a fence. */
  embedding: 8,
  /** A compressed file within another. */
  decodedBytes: 1024 * 1024,
  findingsInFile: 1000,
} as const;

/** Analysis stopped at one of the limits. The message is for the user. */
export class LimitError extends Error {}
