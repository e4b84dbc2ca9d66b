import { closestName } from "../../base/suggest";
import type { Piece } from "../../syntax/cnf/piece";
import { DEFAULT_SECTION, type Config, type Entry, type Section } from "./config";
import { COMMON_EXTENSIONS, isExtensionName, nameTypeOf, SUBJECT_FIELDS } from "./vocabulary";

/** What OpenSSL reads a section as. Its name says nothing: the key that points at it does. */
export type Role =
  "request" | "subject" | "attributes" | "extensions" | "names" | "authority" | "policy" | "oids" | "other";

export interface Reference {
  readonly from: Entry;
  readonly name: Piece;
  readonly role: Role;
  readonly target?: Section;
}

const REQUEST_POINTERS: Readonly<Record<string, Role>> = {
  distinguished_name: "subject",
  attributes: "attributes",
  req_extensions: "extensions",
  x509_extensions: "extensions",
};
const AUTHORITY_POINTERS: Readonly<Record<string, Role>> = {
  policy: "policy",
  x509_extensions: "extensions",
  crl_extensions: "extensions",
};
const TOP_POINTERS: Readonly<Record<string, Role>> = {
  oid_section: "oids",
  openssl_conf: "other",
  extensions: "extensions",
};
const LIBRARY_POINTERS: Readonly<Record<string, Role>> = { oid_section: "oids" };
const NAME_LISTS = ["subjectAltName", "issuerAltName"];

/** The role of the section that a key names, for keys that name one. */
export const roleNamedBy = (key: string): Role | undefined =>
  new Map(
    Object.entries({ ...REQUEST_POINTERS, ...AUTHORITY_POINTERS, ...TOP_POINTERS, default_ca: "authority" as const }),
  ).get(key);

/** An extension's value without the `critical,` in front. */
export function bodyOf({ value }: Entry): { isCritical: boolean; body: Piece } {
  const isCritical = value.text.startsWith("critical,");
  return { isCritical, body: isCritical ? value.slice("critical,".length).trim() : value };
}

/** Which section is what, found by following the keys that name sections. */
export class Layout {
  readonly references: Reference[] = [];
  private readonly roles = new Map<Section, Set<Role>>();
  private readonly referenceByEntry = new Map<Entry, Reference>();

  constructor(private readonly config: Config) {
    const sections = [...config.sections.values()];
    const top = config.sections.get(DEFAULT_SECTION);
    for (const section of sections) {
      const isRequest = section === top ? !config.sections.has("req") : true;
      if (section.name === "req" || (isRequest && section.entries.has("distinguished_name")))
        this.follow(this.give(section, "request"), REQUEST_POINTERS);
    }
    this.point(config.lookUp("ca", "default_ca"), "authority");
    for (const section of sections)
      if (section.entries.has("database") && section.entries.has("policy")) this.give(section, "authority");
    for (const section of this.sectionsOf("authority")) this.follow(section, AUTHORITY_POINTERS);
    if (top) this.follow(top, TOP_POINTERS);
    for (const section of this.sectionsOf("other")) this.follow(section, LIBRARY_POINTERS);
    for (const section of sections) if (!this.roles.has(section)) this.guess(section);
    for (const section of this.sectionsOf("extensions"))
      for (const entry of section.entries.values()) this.followExtension(entry);
  }

  has(section: Section | undefined, role: Role): boolean {
    return section !== undefined && (this.roles.get(section)?.has(role) ?? false);
  }

  rolesOf(section: Section | undefined): Role[] {
    return [...((section && this.roles.get(section)) ?? [])];
  }

  sectionsOf(role: Role): Section[] {
    return [...this.roles.keys()].filter((section) => this.has(section, role));
  }

  /** The section that a key of another one names. */
  target(section: Section, key: string): Section | undefined {
    const entry = this.config.lookUp(section.name, key);
    return entry && this.referenceByEntry.get(entry)?.target;
  }

  private give(section: Section, role: Role): Section {
    this.roles.set(section, (this.roles.get(section) ?? new Set<Role>()).add(role));
    return section;
  }

  private point(from: Entry | undefined, role: Role, name = from?.value): void {
    if (!from || !name?.isKnown || this.referenceByEntry.get(from)?.name === name) return;
    const reference = { from, name, role, target: this.config.sections.get(name.text) };
    this.references.push(reference);
    this.referenceByEntry.set(from, reference);
    if (reference.target) this.give(reference.target, role);
  }

  private follow(section: Section, pointers: Readonly<Record<string, Role>>): void {
    for (const [key, role] of Object.entries(pointers)) this.point(this.config.lookUp(section.name, key), role);
  }

  /** A flag such as `-extensions` can select a section that no key names. */
  private guess(section: Section): void {
    const keys = [...section.entries.keys()];
    const isTop = section.name === DEFAULT_SECTION;
    const isWholeTool = (): boolean => this.sectionsOf("request").length + this.sectionsOf("authority").length > 0;
    if (isTop && (section.entries.has("extensions") || isWholeTool())) return;
    if (!isTop && /^(?:DNS|IP)(?:\.|$)/.test(keys[0] ?? "")) this.give(section, "names");
    else if (section.name === "ca" && section.entries.has("default_ca")) return;
    else if (keys.some((key) => SUBJECT_FIELDS.includes(key) || key === "database" || key.endsWith("_default"))) return;
    else if (keys.some((key) => isExtensionName(key) || (key.length > 12 && closestName(key, COMMON_EXTENSIONS))))
      this.give(section, "extensions");
    else if (!isTop && keys.length > 0 && keys.every((key) => key.includes(".") && nameTypeOf(key)))
      this.give(section, "names");
  }

  private followExtension(entry: Entry): void {
    const { body } = bodyOf(entry);
    const key = entry.key.text;
    if (!COMMON_EXTENSIONS.includes(key) || key === "nsComment" || key === "noCheck") return;
    if (key === "certificatePolicies") {
      for (const item of body.split(",").map((part) => part.trim()))
        if (item.text.startsWith("@")) this.point(entry, "other", item.slice(1));
    } else if (body.text.startsWith("@"))
      this.point(entry, NAME_LISTS.includes(key) ? "names" : "other", body.slice(1));
    else if (key === "crlDistributionPoints" || key === "freshestCRL") {
      for (const item of body.split(",").map((part) => part.trim()))
        if (/^[^:]+$/.test(item.text)) this.point(entry, "other", item);
    }
  }
}
