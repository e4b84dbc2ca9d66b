import { encodeAltName } from "../../../pki/extension-encoding";
import type { RawExtension } from "../../../pki/extensions";
import { namedBits, NULL, objectId, octetString, sequence, tagged, TRUE } from "../../../syntax/der-writer";
import { bodyOf } from "../layout";
import { oidOfName, type Cnf } from "../model";
import { KEY_USAGES, NETSCAPE_TYPES, PRINTED_KEY_USAGES, PRINTED_NETSCAPE_TYPES, TRUE_WORDS } from "../vocabulary";
import { encodeGeneralName, encodeNumber, encodeObject, encodeTyped, unsupported } from "./encode-names";
import { itemsOfSection, type Item } from "./items";
import type { Extension } from "./read";

interface Source {
  readonly cnf: Cnf;
  /** The subject's email addresses, for `email:copy` and `email:move`. */
  readonly emails: readonly string[];
}

type Encoder = (extension: Extension, source: Source) => Uint8Array;

const CPS_QUALIFIER = "1.3.6.1.5.5.7.2.1";
const TLS_FEATURES = new Map(Object.entries({ status_request: "5", status_request_v2: "17" }));

const ia5 = (text: string): Uint8Array => tagged(0x16, Buffer.from(text));
const hexBytes = (text: string): Uint8Array => Buffer.from(text.replace(/[\s:]/g, ""), "hex");
const wordOf = ({ name, value = name }: Item): string => value.text;
const valueOf = ({ items }: Extension, word: string): string | undefined =>
  items.findLast(({ name }) => name.text === word)?.value?.text;

const listOf =
  (encodeItem: (item: Item, cnf: Cnf) => Uint8Array): Encoder =>
  ({ items }, { cnf }) =>
    sequence(...items.map((item) => encodeItem(item, cnf)));

const bitsOf =
  (words: readonly string[], printed: readonly string[]): Encoder =>
  ({ items }) =>
    namedBits(items.map(({ name }) => Math.max(words.indexOf(name.text), printed.indexOf(name.text))));

export const takesSubjectEmail = ({ name, value }: Item, how: "copy" | "move"): boolean =>
  /^email(?:\.|$)/.test(name.text) && value?.text === how;

const altNames: Encoder = ({ items }, { cnf, emails }) =>
  sequence(
    ...items.flatMap((item) =>
      takesSubjectEmail(item, "copy") || takesSubjectEmail(item, "move")
        ? emails.map((value) => encodeAltName({ type: "email", value }))
        : [encodeGeneralName(cnf, item)],
    ),
  );

const basicConstraints: Encoder = (extension) => {
  const length = valueOf(extension, "pathlen");
  return sequence(
    ...(TRUE_WORDS.includes(valueOf(extension, "CA") ?? "") ? [TRUE] : []),
    ...(length === undefined ? [] : [encodeNumber(extension.entry, length)]),
  );
};

const accessDescriptions = listOf((item, cnf) => {
  const [method, name = method] = item.name.cut(";");
  return sequence(encodeObject(cnf, item.entry, method.text), encodeGeneralName(cnf, { ...item, name }));
});

const distributionPoints = listOf((item, cnf) =>
  sequence(
    tagged(0xa0, tagged(0xa0, item.value ? encodeGeneralName(cnf, item) : unsupported(item.entry, item.whole.text))),
  ),
);

const nameConstraints: Encoder = ({ items }, { cnf }) =>
  sequence(
    ...["permitted", "excluded"].flatMap((kind, index) => {
      const subtrees = items
        .filter(({ name }) => name.text.startsWith(kind))
        .map((item) => sequence(encodeGeneralName(cnf, { ...item, name: item.name.slice(kind.length + 1) })));
      return subtrees.length > 0 ? [tagged(0xa0 + index, ...subtrees)] : [];
    }),
  );

function policy({ entry, whole }: Item, cnf: Cnf): Uint8Array {
  if (!whole.text.startsWith("@")) return sequence(encodeObject(cnf, entry, whole.text));
  const lines = itemsOfSection(cnf.config.sections.get(whole.text.slice(1)) ?? unsupported(entry, whole.text));
  const identifier = lines.find(({ name }) => name.text === "policyIdentifier") ?? unsupported(entry, whole.text);
  const qualifiers = lines
    .filter((line) => line !== identifier)
    .map((line) =>
      line.name.text.startsWith("CPS")
        ? sequence(objectId(CPS_QUALIFIER), ia5(line.whole.text))
        : unsupported(entry, line.name.text),
    );
  return sequence(
    encodeObject(cnf, entry, identifier.whole.text),
    ...(qualifiers.length > 0 ? [sequence(...qualifiers)] : []),
  );
}

const policyConstraints: Encoder = (extension) =>
  sequence(
    ...["requireExplicitPolicy", "inhibitPolicyMapping"].flatMap((word, index) => {
      const value = valueOf(extension, word);
      return value === undefined ? [] : [encodeNumber(extension.entry, value, 0x80 + index)];
    }),
  );

const ENCODERS = new Map<string, Encoder>([
  ["subjectAltName", altNames],
  ["issuerAltName", listOf((item, cnf) => encodeGeneralName(cnf, item))],
  ["basicConstraints", basicConstraints],
  ["keyUsage", bitsOf(KEY_USAGES, PRINTED_KEY_USAGES)],
  ["nsCertType", bitsOf(NETSCAPE_TYPES, PRINTED_NETSCAPE_TYPES)],
  ["extendedKeyUsage", listOf((item, cnf) => encodeObject(cnf, item.entry, wordOf(item)))],
  ["subjectKeyIdentifier", ({ entry }) => octetString(hexBytes(bodyOf(entry).body.text))],
  ["authorityInfoAccess", accessDescriptions],
  ["subjectInfoAccess", accessDescriptions],
  ["crlDistributionPoints", distributionPoints],
  ["freshestCRL", distributionPoints],
  ["nameConstraints", nameConstraints],
  [
    "certificatePolicies",
    ({ items }, { cnf }) =>
      sequence(...items.filter(({ whole }) => whole.text !== "ia5org").map((item) => policy(item, cnf))),
  ],
  ["policyConstraints", policyConstraints],
  [
    "policyMappings",
    listOf((item, cnf) =>
      sequence(...[item.name.text, wordOf(item)].map((name) => encodeObject(cnf, item.entry, name))),
    ),
  ],
  ["inhibitAnyPolicy", ({ entry }) => encodeNumber(entry, bodyOf(entry).body.text)],
  [
    "tlsfeature",
    listOf((item) => encodeNumber(item.entry, TLS_FEATURES.get(wordOf(item).toLowerCase()) ?? wordOf(item))),
  ],
  ["noCheck", () => NULL],
]);

function encodeValue(extension: Extension, source: Source): Uint8Array {
  const { entry } = extension;
  const [name, { text }] = [entry.key.text, bodyOf(entry).body];
  if (text.startsWith("DER:")) return hexBytes(text.slice("DER:".length));
  if (text.startsWith("ASN1:")) return encodeTyped(source.cnf, entry, text.slice("ASN1:".length));
  if (/^ns(?:Comment|SslServerName|\w+Url)$/.test(name)) return ia5(text);
  return ENCODERS.get(name)?.(extension, source) ?? unsupported(entry, name);
}

/** Throws a Refusal for what we cannot write. The result takes the key's identifier, for `subjectKeyIdentifier = hash`. */
export function encodeSection(extensions: Iterable<Extension>, source: Source): (keyId: Uint8Array) => RawExtension[] {
  const encoded = [...extensions].flatMap((extension) => {
    const { entry, isCritical } = extension;
    const keyword = entry.key.text.endsWith("KeyIdentifier") ? bodyOf(entry).body.text : "";
    if (keyword === "none") return [];
    const oid = oidOfName(source.cnf, entry.key.text) ?? unsupported(entry, entry.key.text);
    return [{ oid, critical: isCritical, value: keyword === "hash" ? undefined : encodeValue(extension, source) }];
  });
  return (keyId) => encoded.map((extension) => ({ ...extension, value: extension.value ?? octetString(keyId) }));
}
