import { formatIp, parseIp, type Ip } from "../base/address";
import type { Extensions } from "./extensions";

/** Go takes an IPv4 address in IPv6 form for the same address. */
const plainIp = (ip: Ip): Ip =>
  ip.family === 6 && ip.bits >> 32n === 0xffffn ? { family: 4, bits: ip.bits & 0xffffffffn } : ip;

const HOST_NAME = /^[a-z0-9_][\w-]*(?:\.[a-z0-9_][\w-]*)*$/i;

/** Whether Go reads a DNS SAN as a host name or a wildcard. Any other matches only its own text. */
export const isHostPattern = (san: string): boolean => HOST_NAME.test(san.replace(/^\*\./, ""));

function matchesHost(san: string, host: string): boolean {
  const [pattern, name] = [san.toLowerCase(), host.toLowerCase().replace(/\.$/, "")];
  if (!isHostPattern(pattern) || !HOST_NAME.test(name)) return pattern !== "" && pattern === host.toLowerCase();
  return pattern === name || (name.includes(".") && pattern === name.replace(/^[^.]+/, "*"));
}

/** As Go's `VerifyHostname`: an address against IP SANs only, a host name against DNS SANs only, never the CN. */
export function coversName({ altNames }: Pick<Extensions, "altNames">, dialled: string): boolean {
  const ip = parseIp(dialled.replace(/^\[(.*)\]$/, "$1"));
  if (ip) return altNames?.ip.some((san) => formatIp(plainIp(san)) === formatIp(plainIp(ip))) ?? false;
  return altNames?.dns.some((san) => matchesHost(san, dialled)) ?? false;
}
