import { parseIp } from "../../base/address";
import { coversName } from "../../pki/host-names";

/** Whether a certificate with these SANs, each an address or else a DNS name, would be valid for a host. */
export function wouldCover(sans: readonly string[], host: string): boolean {
  const ip = sans.flatMap((san) => parseIp(san) ?? []);
  const dns = sans.filter((san) => !parseIp(san));
  return coversName({ altNames: { dns, ip, email: [], uri: [], other: [] } }, host);
}
