import { parseUrl, type Url } from "../../../base/url";
import { coversName } from "../../../pki/host-names";
import type { Word } from "../../../syntax/shell/word";
import type { Context } from "../../../workspace/context";
import { certificatesIn, type PemInput } from "../../certificates/inventory";
import { digitsOf, hashesOf, slipIn, type Slip } from "./checksums";
import { valueOf, type Registration } from "./registration";
import { usesAcme, type Server } from "./server";
import { serversAround } from "./survey";
import { tlsFileOf } from "./tls-files";

/** A server of the workspace, as a registration command finds it. */
export interface Candidate {
  readonly server: Server;
  readonly served: PemInput | undefined;
  readonly cacerts: PemInput | undefined;
  /** The checksum that it publishes, if that is known. */
  readonly checksum: string | undefined;
  readonly slip: Slip | undefined;
  /** Whether the command's checksum was made from this server's files, rightly or not. */
  readonly isPinned: boolean;
  /** Undefined where the host or the certificate is not known. */
  readonly coversHost: boolean | undefined;
}

export interface Joining {
  readonly url: (Url & { readonly word: Word }) | undefined;
  /** Only a literal one. */
  readonly checksum: Word | undefined;
  /** The servers that it may be meant for. */
  readonly candidates: readonly Candidate[];
}

function urlOf(registration: Registration): Joining["url"] {
  // Rancher writes its own URL into the installer that it serves.
  const download = registration.commands[0]?.args.find(({ text }) => /:\/\/.*system-agent-install\.sh$/.test(text));
  const word = valueOf(registration, "server") ?? download;
  const url = parseUrl(word?.value.value ?? "");
  return word && url?.scheme === "https" ? { ...url, word } : undefined;
}

/** Not a blank that the reader is meant to fill in, nor an example that was cut short. */
function literalChecksum(registration: Registration): Word | undefined {
  const word = valueOf(registration, "ca-checksum");
  const digits = digitsOf(word?.value.value ?? "");
  const isMeant = /^[a-z\d]{60,}$/.test(digits) || (!registration.fragment.partial && /^[a-f\d]{8,}$/.test(digits));
  return isMeant ? word : undefined;
}

export function joiningOf(registration: Registration, context: Context): Joining {
  const { fragment } = registration;
  const [url, checksum] = [urlOf(registration), literalChecksum(registration)];
  const digits = digitsOf(checksum?.text ?? "");
  // Two embedded texts may be alternatives.
  const isComparable = (server: Server): boolean =>
    server.fragment === fragment || !(server.fragment.embedded && fragment.embedded);
  const servers = fragment.partial || !(url ?? checksum) ? [] : serversAround(fragment.file, context);
  const all = servers.filter(isComparable).map((server): Candidate => {
    const [served, cacerts] = (["cert.pem", "cacerts.pem"] as const).map((name) =>
      usesAcme(server) ? undefined : tlsFileOf(server, name, context.snapshot).copy?.input,
    );
    const published = cacerts && hashesOf(cacerts)?.right;
    const slip = cacerts && slipIn(digits, cacerts, served);
    const leaves = served && certificatesIn(served);
    return {
      server,
      served,
      cacerts,
      checksum: published,
      slip,
      isPinned: digits === published || slip !== undefined,
      coversHost:
        url && leaves?.length ? leaves.some(({ certificate }) => coversName(certificate, url.host)) : undefined,
    };
  });
  const narrowed = (some: Candidate[], fits: (candidate: Candidate) => boolean): Candidate[] =>
    some.some(fits) ? some.filter(fits) : some;
  const pinned = narrowed(all, ({ isPinned }) => isPinned);
  return { url, checksum, candidates: narrowed(pinned, ({ coversHost }) => coversHost === true) };
}
