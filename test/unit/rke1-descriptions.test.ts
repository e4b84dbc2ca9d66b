import { config } from "@vscode/l10n";
import { describe, expect, it, onTestFinished } from "vitest";
import data from "../../server/src/domains/rke1/data/fields.json";
import { describeDefault, describeKey, describeValue, KEY_TABLES } from "../../server/src/domains/rke1/descriptions";
import { DEFAULTS } from "../../server/src/domains/rke1/descriptions/defaults";
import { entryFor } from "../../server/src/domains/rke1/descriptions/texts";
import { VALUES } from "../../server/src/domains/rke1/descriptions/values";

const fields: { path: string; defaultFrom?: string; values?: string[]; usual?: string[] }[] = data.fields;
const paths = fields.map((field) => field.path);

const OPTIONAL = /^(cloud_provider\.(?!vsphere)\w+CloudProvider|network\.aci_network_provider)\./;
const REQUIRED_ACI_KEYS = `system_id token apic_hosts apic_user_name apic_user_key apic_user_crt encap_type
  mcast_range_start mcast_range_end node_subnet aep vrf_name vrf_tenant l3out l3out_external_networks extern_dynamic
  extern_static node_svc_subnet kube_api_vlan service_vlan infra_vlan`.split(/\s+/);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]{3,}/g) ?? [];

function unusedEntries(table: Record<string, unknown>): string[] {
  const used = new Set(paths.map((path) => entryFor(table, path)));
  return Object.keys(table).filter((name) => !used.has(name));
}

describe("describeKey", () => {
  it("covers every key but those of the rarer providers", () => {
    expect(paths.filter((path) => !OPTIONAL.test(path) && !describeKey(path))).toEqual([]);
  });

  it("covers the keys that the ACI plugin requires", () => {
    expect(REQUIRED_ACI_KEYS.filter((key) => !describeKey(`network.aci_network_provider.${key}`))).toEqual([]);
  });

  it("says more than the key's name", () => {
    const thin = paths.filter((path) => {
      const text = describeKey(path);
      return text && new Set(wordsOf(text).filter((word) => !path.toLowerCase().includes(word))).size < 4;
    });
    expect(thin).toEqual([]);
  });

  it("gives one or two whole sentences with closed code spans and no placeholder", () => {
    const malformed = paths
      .flatMap((path) => describeKey(path) ?? [])
      .filter((text) => {
        const prose = text.replace(/`[^`]+`/g, "code");
        return !prose.endsWith(".") || prose.split(". ").length > 2 || /[`<>*]/.test(prose) || /[{}]/.test(text);
      });
    expect(malformed).toEqual([]);
  });

  it("has no entry that is repeated or that no key reaches", () => {
    const names = KEY_TABLES.flatMap((table) => Object.keys(table));
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
    expect(unusedEntries(Object.assign({}, ...KEY_TABLES))).toEqual([]);
  });

  it("shares a text by suffix, unless the exact path has its own", () => {
    expect(describeKey("services.etcd.extra_args")).toBe(describeKey("services.kubelet.extra_args"));
    expect(describeKey("ingress.extra_args")).toContain("NGINX");
    expect(describeKey("nodes[].ssh_key_path")).not.toBe(describeKey("ssh_key_path"));
  });

  it.each(["", ".", "unknown", "constructor", "unknown.nodes"])("knows nothing of %j", (path) => {
    expect(describeKey(path)).toBeUndefined();
  });

  it("translates at the time of use", () => {
    const english = describeKey("nodes") ?? "";
    onTestFinished(() => config({ contents: {} }));
    config({ contents: { [english]: "translated" } });
    expect(describeKey("nodes")).toBe("translated");
  });
});

describe("describeDefault", () => {
  it("covers exactly the keys whose default depends on something else", () => {
    const dependent = fields.filter((field) => field.defaultFrom).map((field) => field.path);
    expect(paths.filter((path) => describeDefault(path))).toEqual(dependent);
    expect(unusedEntries(DEFAULTS)).toEqual([]);
  });
});

describe("describeValue", () => {
  it.each([
    "nodes[].role",
    "nodes[].taints[].effect",
    "dns.tolerations[].effect",
    "network.plugin",
    "ingress.network_mode",
    "dns.provider",
    "services.kube-api.pod_security_configuration",
  ])("covers exactly the values of %s", (path) => {
    const field = fields.find((candidate) => candidate.path === path);
    const values = field?.values ?? field?.usual ?? [];
    expect(values.filter((value) => !describeValue(path, value))).toEqual([]);
    expect(Object.keys(VALUES[entryFor(VALUES, path) ?? ""] ?? {})).toEqual(values);
  });

  it("has no entry that no key reaches", () => {
    expect(unusedEntries(VALUES)).toEqual([]);
  });

  it("knows nothing of other values or keys", () => {
    expect(describeValue("nodes[].role", "master")).toBeUndefined();
    expect(describeValue("nodes[].role", "constructor")).toBeUndefined();
    expect(describeValue("cluster_name", "none")).toBeUndefined();
  });
});
