/** What can be generated or signed. The command line and the editor describe their work in the same terms. */

export const KEY_TYPES = ["rsa2048", "rsa3072", "rsa4096", "p256", "p384", "ed25519"] as const;
export type KeyTypeName = (typeof KEY_TYPES)[number];
