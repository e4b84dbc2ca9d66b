import type { Rule } from "../../../workspace/rule";
import type { EtcdScript } from "../model";
import { addedThroughItself, announcedOtherUrl, joinsAsNew, startedBeforeMemberAdd } from "./joining";
import { duplicatePeerUrl, membersShareHost, nameNotInCluster, peerUrlMismatch } from "./members";
import { conflictingVariable, ignoredFlags, strayArgument, unknownFlag } from "./parsing";
import { invalidUrl, listenAddress, missingAdvertiseUrls, missingKeyPair, portClash } from "./urls";
import { electionTimeout, invalidValue, unknownCipherSuite } from "./values";

export const ETCD_RULES: readonly Rule<EtcdScript>[] = [
  unknownFlag,
  strayArgument,
  conflictingVariable,
  ignoredFlags,
  invalidValue,
  electionTimeout,
  unknownCipherSuite,
  invalidUrl,
  listenAddress,
  portClash,
  missingAdvertiseUrls,
  missingKeyPair,
  nameNotInCluster,
  duplicatePeerUrl,
  peerUrlMismatch,
  membersShareHost,
  startedBeforeMemberAdd,
  announcedOtherUrl,
  joinsAsNew,
  addedThroughItself,
].map((rule) => ({
  ...rule,
  *check(script) {
    for (const member of script.members)
      if (member.isDescribed && (rule.judgesParsing || member.usesSettings)) yield* rule.judge(member, script);
  },
}));
