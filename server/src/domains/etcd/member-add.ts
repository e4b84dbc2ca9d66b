import type { Fragment } from "../../embedding/fragment";
import { programOf } from "../../syntax/shell/invocation";
import type { Command } from "../../syntax/shell/script";
import type { Word } from "../../syntax/shell/word";
import { arityOf, lastFlag, readFlags, type FlagSyntax } from "../shared/commands/flags";
import { environmentOf } from "./environment";
import { addressesIn, type Address } from "./urls";

/** `etcdctl member add`, run directly or in a container. */
export interface MemberAdd {
  readonly command: Command;
  /** The word `add`. */
  readonly at: Word;
  readonly name: Word | undefined;
  readonly peerUrls: readonly Address[] | undefined;
  readonly endpoints: readonly Address[] | undefined;
}

const SYNTAX: FlagSyntax = {
  style: "getopt",
  takesValue: arityOf(
    "endpoints peer-urls cacert cert key user password write-out dial-timeout command-timeout",
    "learner debug hex insecure-skip-tls-verify insecure-transport insecure-discovery no-sync",
  ),
  letters: { w: "write-out" },
  isValueOfUnknown: ({ text }) => text !== "member",
  isOperand: ({ mayBeSeveral }) => !mayBeSeveral,
};

export function memberAddOf(command: Command, fragment: Fragment): MemberAdd | undefined {
  const { program = "", words } = command;
  if (!/^(?:etcdctl|docker|podman|nerdctl|kubectl)$/.test(program)) return undefined;
  const start = words.findLastIndex((word) => programOf(word) === "etcdctl");
  const flags = readFlags(start < 0 ? [] : words.slice(start + 1), SYNTAX);
  const member = flags.operands.findIndex(({ text }) => text === "member");
  // The second API took the URL as an operand.
  const [at, name, url] = member < 0 ? [] : flags.operands.slice(member + 1);
  if (at?.text !== "add") return undefined;
  const peerUrls = lastFlag(flags, "peer-urls")?.value ?? url;
  const variables = program === "etcdctl" ? environmentOf(command, fragment).variables : [];
  const inherited = flags.mayHoldMore ? undefined : variables.findLast((one) => one.name === "ETCDCTL_ENDPOINTS");
  const endpoints = (lastFlag(flags, "endpoints") ?? inherited)?.value;
  return {
    command,
    at,
    name,
    peerUrls: peerUrls && addressesIn(peerUrls),
    endpoints: endpoints && addressesIn(endpoints),
  };
}
