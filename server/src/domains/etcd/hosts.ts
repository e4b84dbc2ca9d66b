import { lastFlag } from "../shared/commands/flags";
import type { Member } from "./member";
import type { Peer } from "./urls";

/**
 * The other member on the machine of this one, which then runs on a second or virtual address.
 * RKE names a member after its node, and gives the container the node's name and network.
 */
export function neighbourOf(member: Member): Peer | undefined {
  const options = member.launch.container?.options;
  const name = member.text("name");
  if (!options || name === undefined || lastFlag(options, "network", "net")?.value?.text !== "host") return undefined;
  const host = lastFlag(options, "hostname")?.value?.value.value;
  const advertised = member.addresses("initial-advertise-peer-urls") ?? [];
  const peer = member.peers()?.find((one) => host !== undefined && one.name.text === `etcd-${host}`);
  const isAnother =
    peer?.url && advertised.length > 0 && advertised.every(({ word, url }) => url && word.text !== peer.word.text);
  return isAnother && peer.name.text !== name ? peer : undefined;
}
