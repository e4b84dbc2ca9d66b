import { applyEdits, replace } from "./edit";
import { mergeSpans, span, type Span } from "./span";

export const MASK = "***";

const SECRET_NAME =
  /pass|pwd|secret(?!s-encryption)|token(?![-_]file)|credential(?!-provider)|(?:ssh|private|access|user|client|api)[-_]?key(?![-_]?(?:path|file))/i;

// In each pattern, the first group is the secret.
const SECRET_SHAPES = [
  /PRIVATE KEY-*(?!-)(.+)/dg,
  /:\/\/[^\s:/@]*:(\S+)@/dg,
  // `user:password@host`, up to the last @. A URL, an image's digest and a list of SANs only look like it.
  /(?<![\w./-])(?!(?:DNS|IP|URI|email)(?:\.\d+)?:)[\w.-]+:(?!\/\/)(\S{1,256})@(?!sha256:)[\w[]/dg,
  /\bK10[0-9a-f]*::(\S+)/dg,
  // A line of a PEM body, or a base64 key. Paths are as long, but rarely mix both letter cases with digits.
  /(?<![\w+/])((?=[\w+/]*[a-z])(?=[\w+/]*[A-Z])(?=[\w+/]*\d)[A-Za-z0-9+/]{40,}={0,2})/dg,
];
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)["']?[ \t]*[:=：][ \t]*(?=\S)/g;

/** Whether a key, flag or variable of this name is likely to hold a credential. */
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** The parts of one line that look like credentials, whatever the format. Formats add what they know for sure. */
export function secretsInLine(line: string): Span[] {
  const found: Span[] = [];
  for (const shape of SECRET_SHAPES) {
    for (const match of line.matchAll(shape)) {
      const range = match.indices?.[1];
      if (range) found.push(span(...range));
    }
  }
  for (const match of line.matchAll(ASSIGNMENT)) {
    if (!isSecretName(match[1] ?? "")) continue;
    // Without a parse there is no telling where the value ends.
    found.push(span(match.index + match[0].length, line.length));
    break;
  }
  return mergeSpans(found);
}

export function maskSecrets(line: string): string {
  return applyEdits(
    line,
    secretsInLine(line).map((secret) => replace(secret, MASK)),
  );
}
