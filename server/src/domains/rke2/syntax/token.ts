export type Token =
  | { readonly form: "password"; readonly password: string; readonly hash?: string; readonly user?: string }
  | { readonly form: "bootstrap"; readonly hash?: string }
  | { readonly form: "wrong-hash-length"; readonly length: number }
  | { readonly form: "malformed" };

const BOOTSTRAP = /^[a-z0-9]{6}\.[a-z0-9]{16}$/;

/** A short token is the password itself. A full one is `K10<hash of the CA>::<user>:<password>`. */
export function parseToken(text: string): Token {
  if (!text.startsWith("K10"))
    return BOOTSTRAP.test(text) ? { form: "bootstrap" } : { form: "password", password: text };
  const split = text.indexOf("::");
  const hash = split < 0 ? "" : text.slice("K10".length, split);
  const login = split < 0 ? text.slice("K10".length) : text.slice(split + 2);
  if (hash !== "" && hash.length !== 64) return { form: "wrong-hash-length", length: hash.length };
  if (BOOTSTRAP.test(login)) return { form: "bootstrap", hash: hash || undefined };
  const [, user, password] = /^([^:]*):(.+)$/s.exec(login) ?? [];
  return password === undefined ? { form: "malformed" } : { form: "password", password, user, hash: hash || undefined };
}

/** Only this part decides whether two tokens are the same. */
export function passwordOf(text: string | undefined): string | undefined {
  const token = text ? parseToken(text) : undefined;
  return token?.form === "password" ? token.password : undefined;
}
