import { createHash, createPublicKey, constants, generateKeyPairSync, sign, type KeyObject } from "node:crypto";
import { pemOf } from "./openssl";

/** Writes certificates byte by byte: any dates, any fault, and a thousand in a second. */

/** What the clock of `memoryHost` shows. */
export const TODAY = new Date("2030-01-01T00:00:00Z");
export const DAY = 86_400_000;

export function der(tag: number, ...parts: (Uint8Array | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = content;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

export const sequence = (...parts: Uint8Array[]) => der(0x30, ...parts);
const integer = (value: number) => der(2, Buffer.of(value & 0xff));
const TRUE = der(1, Buffer.of(0xff));
export const NULL = der(5);

export function oid(dotted: string): Buffer {
  const [first, second, ...rest] = dotted.split(".").map(Number);
  const base128 = (arc: number, more = 0): number[] => [
    ...(arc > 127 ? base128(arc >> 7, 0x80) : []),
    (arc & 127) | more,
  ];
  return der(6, Buffer.from([40 * first + second, ...rest].flatMap((arc) => base128(arc))));
}

export const extension = (id: string, value: Uint8Array, critical = false) =>
  sequence(oid(id), ...(critical ? [TRUE] : []), der(4, value));

export const PRINTABLE_STRING = 0x13;
export const nameOf = (commonName: string, stringType = 0x0c) =>
  sequence(der(0x31, sequence(oid("2.5.4.3"), der(stringType, commonName))));

export const dnsName = (name: string) => der(0x82, name);
/** IPv4. In a constraint, the mask follows. */
export const ipName = (...addresses: string[]) => der(0x87, Buffer.from(addresses.join(".").split(".").map(Number)));

export function nameConstraints({ permitted = [] as Buffer[], excluded = [] as Buffer[] }, critical = true) {
  const lists = [permitted, excluded].flatMap((names, index) =>
    names.length > 0 ? der(0xa0 + index, ...names.map((name) => sequence(name))) : [],
  );
  return extension("2.5.29.30", sequence(...lists), critical);
}

export const ecKey = (namedCurve = "P-256") => generateKeyPairSync("ec", { namedCurve }).privateKey;
export const rsaKey = (modulusLength = 2048) => generateKeyPairSync("rsa", { modulusLength }).privateKey;
export const keyPem = (key: KeyObject) => key.export({ format: "pem", type: "pkcs8" }).toString();

const USAGES = {
  serverAuth: "1.3.6.1.5.5.7.3.1",
  clientAuth: "1.3.6.1.5.5.7.3.2",
  codeSigning: "1.3.6.1.5.5.7.3.3",
  any: "2.5.29.37.0",
};
const KEY_USAGES = { digitalSignature: [7, 0x80], keyCertSign: [2, 0x04] };
const SIGNATURES = {
  ec: {
    sha1: "1.2.840.10045.4.1",
    sha224: "1.2.840.10045.4.3.1",
    sha256: "1.2.840.10045.4.3.2",
    "sha3-256": "2.16.840.1.101.3.4.3.10",
  },
  rsa: { md5: "1.2.840.113549.1.1.4", sha1: "1.2.840.113549.1.1.5", sha256: "1.2.840.113549.1.1.11" },
};

export interface Order {
  name?: string | Buffer;
  key?: KeyObject;
  /** Without one, the certificate is self-signed. */
  issuer?: Pick<Issued, "name" | "key" | "keyId">;
  ca?: boolean;
  pathLength?: number;
  keyUsage?: keyof typeof KEY_USAGES;
  usages?: (keyof typeof USAGES)[];
  sans?: Buffer[];
  /** In days from `today`. */
  from?: number;
  until?: number;
  today?: Date;
  version?: 1 | 3;
  serial?: number;
  digest?: string;
  /** Signs with RSA-PSS. */
  saltLength?: number;
  /** An algorithm to claim, whatever made the signature. */
  algorithm?: string;
  /** The subject key identifier. With `false`, the certificate has neither identifier. */
  keyId?: Buffer | false;
  extensions?: Buffer[];
}

export interface Issued {
  name: Buffer;
  key: KeyObject;
  keyId: Buffer | false;
  der: Buffer;
  pem: string;
}

function algorithmOf(signer: KeyObject, { digest = "sha256", saltLength, algorithm }: Order): Buffer {
  const type = signer.asymmetricKeyType!;
  if (algorithm || type === "ed25519") return sequence(oid(algorithm ?? "1.3.101.112"));
  if (saltLength === undefined) return sequence(oid(SIGNATURES[type][digest]), ...(type === "rsa" ? [NULL] : []));
  const hash = sequence(oid("2.16.840.1.101.3.4.2.1"), NULL);
  const mask = sequence(oid("1.2.840.113549.1.1.8"), hash);
  return sequence(
    oid("1.2.840.113549.1.1.10"),
    sequence(der(0xa0, hash), der(0xa1, mask), der(0xa2, integer(saltLength))),
  );
}

function extensionsOf(order: Order, keyId: Buffer | false): Buffer[] {
  const { ca, pathLength, keyUsage, usages, sans, issuer, extensions = [] } = order;
  const constraints = [...(ca ? [TRUE] : []), ...(pathLength === undefined ? [] : [integer(pathLength)])];
  return [
    ca !== undefined && extension("2.5.29.19", sequence(...constraints), true),
    keyUsage && extension("2.5.29.15", der(3, Buffer.from(KEY_USAGES[keyUsage])), true),
    usages && extension("2.5.29.37", sequence(...usages.map((usage) => oid(USAGES[usage])))),
    sans && extension("2.5.29.17", sequence(...sans)),
    keyId && extension("2.5.29.14", der(4, keyId)),
    keyId && issuer?.keyId && extension("2.5.29.35", sequence(der(0x80, issuer.keyId))),
    ...extensions,
  ].filter((value) => Buffer.isBuffer(value));
}

export function issue(order: Order = {}): Issued {
  const { key = ecKey(), issuer, from = -10, until = 365, today = TODAY, version = 3, serial = 1, saltLength } = order;
  const name = Buffer.isBuffer(order.name) ? order.name : nameOf(order.name ?? "test");
  const publicKey = createPublicKey(key).export({ format: "der", type: "spki" });
  const keyId = version === 3 && (order.keyId ?? createHash("sha1").update(publicKey).digest());
  const signer = issuer?.key ?? key;
  const algorithm = algorithmOf(signer, order);
  const time = (days: number) => der(0x17, new Date(+today + days * DAY).toISOString().replace(/^..|[-T:]|\.\d+/g, ""));
  const extensions = extensionsOf(order, keyId);
  const signed = sequence(
    ...(version === 3 ? [der(0xa0, integer(2))] : []),
    ...[integer(serial), algorithm, issuer?.name ?? name, sequence(time(from), time(until)), name, publicKey],
    ...(version === 3 && extensions.length > 0 ? [der(0xa3, sequence(...extensions))] : []),
  );
  const padding = saltLength === undefined ? {} : { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength };
  const digest = signer.asymmetricKeyType === "ed25519" ? null : (order.digest ?? "sha256");
  const whole = sequence(signed, algorithm, der(3, Buffer.of(0), sign(digest, signed, { key: signer, ...padding })));
  return { name, key, keyId, der: whole, pem: pemOf("CERTIFICATE", whole) };
}

export const HOST = "rancher.example.com";

export const authority = (order: Order = {}) =>
  issue({ name: order.issuer ? "Intermediate" : "Root", ca: true, keyUsage: "keyCertSign", until: 3650, ...order });

export const server = (issuer: Order["issuer"], order: Order = {}) =>
  issue({ name: HOST, issuer, usages: ["serverAuth"], sans: [dnsName(HOST)], ...order });

export const pemsOf = (...certificates: Issued[]) => certificates.map(({ pem }) => pem).join("");
