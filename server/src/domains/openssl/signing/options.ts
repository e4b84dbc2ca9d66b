import { perObject } from "../../../base/lazy";
import type { Command } from "../../../syntax/shell/script";
import type { Word } from "../../../syntax/shell/word";
import { arityOf, lastFlag, readFlags, type Flags, type FlagSyntax } from "../../shared/commands/flags";

/** Those of `openssl x509` that take a value, in any release. */
export const X509_VALUES = `in passin copy_extensions inform vfyopt key signkey keyform out outform dateopt certopt nameopt ext
  checkend checkhost checkemail checkip set_serial days not_before not_after set_issuer set_subject subj force_pubkey extfile
  extensions sigopt CA CAform CAkey CAkeyform CAserial setalias addtrust addreject rand writerand engine provider
  provider-path provparam propquery`;

/** Options of `openssl req` and `openssl ca` that take a value, and that `openssl x509` lacks. */
export const FOREIGN_VALUES =
  "config addext reqexts keyout newkey passout pkeyopt section cert keyfile md policy startdate enddate";

const X509: FlagSyntax = {
  style: "go",
  takesValue: arityOf(X509_VALUES, "req new x509toreq CAcreateserial preserve_dates clrext noout text trustout"),
};
const OTHERS: FlagSyntax = {
  style: "go",
  takesValue: arityOf(`${X509_VALUES} ${FOREIGN_VALUES}`, "new x509 nodes noenc batch utf8 genkey noout text"),
};

export interface OpensslCall extends Flags {
  readonly command: Command;
  /** `x509`, `req` and so on. A finding about something missing sits here. */
  readonly verb: Word;
}

export const opensslCallOf = perObject((command: Command): OpensslCall | undefined => {
  const [verb, ...args] = command.args;
  if (command.program !== "openssl" || !verb) return undefined;
  return { command, verb, ...readFlags(args, verb.text === "x509" ? X509 : OTHERS) };
});

export const valueOf = (call: OpensslCall, ...names: string[]): Word | undefined => lastFlag(call, ...names)?.value;

export const isSigning = (call: OpensslCall): boolean =>
  call.verb.text === "x509" && lastFlag(call, "req") !== undefined;

export const makesCertificate = (call: OpensslCall): boolean =>
  isSigning(call) || (call.verb.text === "req" && lastFlag(call, "x509") !== undefined);
