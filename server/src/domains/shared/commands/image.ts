/** `[registry/]repository[:tag][@digest]`. What is unknown stays as written, so compare and do not parse further. */
export interface ImageName {
  /** Empty if there is none. */
  readonly registry: string;
  /** `rancher/rancher`, with any project of a private registry in front. */
  readonly repository: string;
  /** Empty if there is none. */
  readonly tag: string;
  readonly digest: string;
}

const EXPANSION = /\$\{[^}]*\}|\$\([^)]*\)|\{\{.*?\}\}|<[^<>]*>/g;

export function parseImage(text: string): ImageName {
  // The separators within `${REGISTRY:+$REGISTRY/}` are not the name's.
  const plain = text.replace(EXPANSION, (found) => "$".repeat(found.length));
  const end = plain.includes("@") ? plain.indexOf("@") : plain.length;
  const colon = plain.slice(0, end).lastIndexOf(":");
  const nameEnd = colon > plain.slice(0, end).lastIndexOf("/") ? colon : end;
  const prefix =
    /^(?:(?:localhost|[^/]*[.:][^/]*|\$+|\$\w+)\/|\$\$+(?=[a-z]))/.exec(plain.slice(0, nameEnd))?.[0] ?? "";
  return {
    registry: text.slice(0, prefix.length).replace(/\/$/, ""),
    repository: text.slice(prefix.length, nameEnd),
    tag: text.slice(nameEnd + 1, end),
    digest: text.slice(end + 1),
  };
}

/** Whether it is this repository, in any registry or project. */
export const isImageOf = ({ repository }: ImageName, name: string): boolean =>
  repository === name || repository.endsWith(`/${name}`);
