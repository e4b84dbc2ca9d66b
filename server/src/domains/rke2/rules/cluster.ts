import { t } from "@vscode/l10n";
import { formatIp, parseIp } from "../../../base/address";
import { quoted, shown } from "../../../base/foreign-text";
import { parseUrl } from "../../../base/url";
import { refine, known, type Value } from "../../../base/value";
import { folderOf } from "../../../workspace/paths";
import type { Report } from "../../../workspace/rule";
import { formatRanges } from "../../shared/networks";
import { clusterOf, isFirstServer, leadServerOf, serversOf } from "../cluster";
import type { Spot } from "../flag";
import { dnsAddressesOf, hasKnownFamily, rangesOf } from "../networks";
import type { Node } from "../node-config";
import { optionsOf } from "../options";
import { passwordOf } from "../syntax/token";
import { inK3s, JOINING, reportAt, type NodeRule } from "./rule";

const BOOTSTRAP = inK3s("pkg/daemons/config/types.go", "pkg/cluster/bootstrap.go");

function otherNode(other: Node, key: string, message: string): Report["related"] {
  const { at, in: fragment } = other.flag(key).spot ?? other.top;
  return [{ at, in: fragment, message }];
}

/** The key if this node has it, and else the line by which it joins. */
const spotOrJoin = (node: Node, key: string): Spot | undefined => node.flag(key).spot ?? node.flag("server").keySpot;

/** The server that this one joins, if it is a joining server. */
function joinedBy(node: Node): Node | undefined {
  const lead = node.role === "server" && node.flag("server").isSet ? leadServerOf(node) : undefined;
  return lead === node ? undefined : lead;
}

/** A key's value as servers compare it: parsed, with the default. */
function comparable(node: Node, key: string): Value<string> {
  const flag = node.flag(key);
  if (key === "cluster-cidr" || key === "service-cidr") return refine(rangesOf(node, key), formatRanges);
  if (key === "cluster-dns") return refine(dnsAddressesOf(node), (addresses) => addresses.map(formatIp).join(","));
  if (key === "disable") return refine(flag.list(), (names) => [...new Set(names)].sort().join(","));
  if (
    key === "disable-cloud-controller" &&
    /^(?:rancher-vsphere|harvester)$/.test(node.flag("cloud-provider-name").stated() ?? "")
  )
    return known("true");
  // Its default depends on the release.
  if (key === "ingress-controller") return refine(flag.list(), (names) => names.join(","));
  return flag.option.type === "bool" ? refine(flag.bool(), String) : flag.text();
}

function difference(node: Node, lead: Node, key: string): { ours: string; theirs: string } | undefined {
  const [ours, theirs] = [comparable(node, key).value, comparable(lead, key).value];
  if (ours === undefined || theirs === undefined || ours === theirs) return undefined;
  const range = key === "cluster-dns" ? "service-cidr" : key;
  const isFamilyAssumed =
    (range === "cluster-cidr" || range === "service-cidr") &&
    [node, lead].every((server) => !server.flag(key).isSet && !server.flag(range).isSet) &&
    [node, lead].some((server) => !hasKnownFamily(server, range));
  return isFamilyAssumed ? undefined : { ours, theirs };
}

const hasServiceLbOff = (node: Node): boolean | undefined => node.flag("disable").list().value?.includes("servicelb");

const disagreesOnServiceLb = (node: Node, lead: Node): boolean =>
  node.product === "k3s" &&
  new Set([hasServiceLbOff(node) ?? hasServiceLbOff(lead), hasServiceLbOff(lead) ?? hasServiceLbOff(node)]).size > 1;

const twoServers = (first: string, second: string): Record<string, string> => ({
  "rke2/server-1/config.yaml": `token: example\nnode-ip: 192.0.2.11\n${first}`,
  "rke2/server-2/config.yaml": JOINING + second,
});

export const serversDisagree: NodeRule = {
  id: "rke2/servers-disagree",
  severity: "error",
  title: () => t("A joining server differs in a value that must match"),
  why: () =>
    t(
      'A joining server inherits nothing: a key that it leaves out has its default. It compares the ranges, the DNS settings and a few switches with the cluster\'s, and exits: "critical configuration value mismatch between servers".',
    ),
  remedy: () => t("Give every server the same value. A drop-in that all servers share is the easiest way."),
  source: BOOTSTRAP,
  example: {
    bad: twoServers("cluster-cidr: 10.60.0.0/16\n", ""),
    good: twoServers("cluster-cidr: 10.60.0.0/16\n", "cluster-cidr: 10.60.0.0/16\n"),
  },
  *check(node) {
    const lead = joinedBy(node);
    if (!lead) return;
    for (const { name } of optionsOf(node.product ?? lead.product).options.filter(({ mustMatch }) => mustMatch)) {
      const values = difference(node, lead, name);
      // The default DNS address follows the service range.
      if (!values || (name === "cluster-dns" && difference(node, lead, "service-cidr"))) continue;
      const message = node.flag(name).isSet
        ? t(
            '{0} is {1} here, but {2} on the server that this one joins. It exits: "critical configuration value mismatch". Use the same value.',
            name,
            shown(values.ours),
            shown(values.theirs),
          )
        : t(
            'This server has no {0}, so it uses {1}, but the server that it joins has {2}. It exits: "critical configuration value mismatch". Set the same value here.',
            name,
            shown(values.ours),
            shown(values.theirs),
          );
      yield reportAt(node, spotOrJoin(node, name), message, { related: otherNode(lead, name, t("The other server")) });
    }
    if (!disagreesOnServiceLb(node, lead)) return;
    const message = t(
      'Only one of two servers has servicelb in disable, so this one exits: "critical configuration value mismatch". Disable it on all servers, or on none.',
    );
    yield reportAt(node, spotOrJoin(node, "disable"), message, {
      related: otherNode(lead, "disable", t("The other server")),
    });
  },
};

const SHOULD_MATCH = [
  "cni",
  "disable",
  "ingress-controller",
  "profile",
  "disable-kube-proxy",
  "system-default-registry",
];

export const serversDiffer: NodeRule = {
  id: "rke2/servers-differ",
  severity: "warning",
  title: () => t("Servers differ in what they deploy"),
  why: () =>
    t(
      "These keys are not compared when a server joins. But each server deploys its own manifests, so one that lacks cni or disable installs a second CNI plugin, or what the others left out.",
    ),
  remedy: () => t("Give every server the same value."),
  source: inK3s("pkg/deploy/controller.go"),
  example: { bad: twoServers("cni: cilium\n", ""), good: twoServers("cni: cilium\n", "cni: cilium\n") },
  *check(node) {
    const lead = joinedBy(node);
    if (!lead) return;
    for (const name of SHOULD_MATCH.filter((key) => key !== "disable" || !disagreesOnServiceLb(node, lead))) {
      const values = difference(node, lead, name);
      const mayBeDefault =
        name === "ingress-controller" && /^(?:ingress-nginx|traefik)$/.test(`${values?.ours}${values?.theirs}`);
      if (!values || mayBeDefault) continue;
      const message = t(
        "{0} is {1} here, but {2} on the server that this one joins. Each server acts on its own value, so they work against each other. Use the same one.",
        name,
        quoted(values.ours),
        quoted(values.theirs),
      );
      yield reportAt(node, spotOrJoin(node, name), message, { related: otherNode(lead, name, t("The other server")) });
    }
  },
};

/** Empty where the key is surely not set. */
function passwordFor(node: Node, key: string): string | undefined {
  if (!node.flag(`${key}-file`).isUnset) return undefined;
  return node.flag(key).isUnset ? "" : passwordOf(node.flag(key).stated());
}

export const tokensDiffer: NodeRule = {
  id: "rke2/tokens-differ",
  severity: "error",
  title: () => t("A node's token is not the cluster's"),
  why: () =>
    t(
      "Servers need the first server's password. Agents need the agent-token if the servers set one, and a mismatch there is a warning. Only the password counts, so a full token equals a short one.",
    ),
  remedy: () => t("Copy the token from the first server."),
  source: inK3s("pkg/clientaccess/token.go"),
  example: {
    bad: { ...twoServers("", ""), "rke2/server-2/config.yaml": JOINING.replace("example", "other") },
    good: twoServers("", ""),
  },
  *check(node) {
    const lead = node.flag("server").isSet ? leadServerOf(node) : undefined;
    if (!lead || lead === node) return;
    const [own, forServers, forAgents] = [
      passwordFor(node, "token"),
      passwordFor(lead, "token"),
      passwordFor(lead, "agent-token"),
    ];
    const related = (key: string): Report["related"] => otherNode(lead, key, t("The server's token"));
    if (node.role === "server") {
      if (own && forServers && own !== forServers)
        yield reportAt(
          node,
          node.flag("token").spot,
          t(
            "The password in this token is not that of the server that it joins, so it is refused. Use the same token.",
          ),
          { related: related("token") },
        );
      const ownAgents = passwordFor(node, "agent-token");
      if (ownAgents === undefined || forAgents === undefined || ownAgents === forAgents) return;
      const message = t(
        "This server's agent-token is not that of the server that it joins, so agents may be refused by one of them. Use the same one.",
      );
      yield reportAt(node, spotOrJoin(node, "agent-token"), message, {
        severity: "warning",
        related: related("agent-token"),
      });
      return;
    }
    const wanted = forAgents === "" ? forServers : forAgents;
    const mayBeServer = node.role === undefined && (!forServers || own === forServers);
    if (!own || !wanted || own === wanted || mayBeServer) return;
    const key = forAgents ? "agent-token" : "token";
    yield reportAt(
      node,
      node.flag("token").spot,
      t("The password in this token is not the server's {0}, so the node is refused. Use that one.", key),
      { severity: "warning", related: related(key) },
    );
  },
};

const nameOf = (node: Node): string | undefined =>
  node.flag("with-node-id").bool().value === false ? node.flag("node-name").stated()?.toLowerCase() : undefined;

/** Two files of one folder with the same address may be two versions of one node's file. */
const mayBeOneMachine = (a: Node, b: Node): boolean =>
  a.flag("node-ip").stated() !== undefined &&
  a.flag("node-ip").stated() === b.flag("node-ip").stated() &&
  folderOf(a.mainFile ?? "") === folderOf(b.mainFile ?? "");

export const duplicateNodeName: NodeRule = {
  id: "rke2/duplicate-node-name",
  severity: "error",
  title: () => t("Two nodes of a cluster have one name"),
  why: () =>
    t(
      'The second one is refused: "Node password rejected", or "duplicate node name found". Names are compared in lower case.',
    ),
  remedy: () => t("Give each node its own node-name, or set with-node-id: true."),
  source: inK3s("pkg/nodepassword"),
  example: {
    bad: twoServers("node-name: cp-1\n", "node-name: cp-1\n"),
    good: twoServers("node-name: cp-1\n", "node-name: cp-2\n"),
  },
  *check(node) {
    const name = nameOf(node);
    const first = name === undefined ? undefined : clusterOf(node).find((other) => nameOf(other) === name);
    if (name === undefined || !first || first === node) return;
    const message = t(
      '{0} is already the name of another node of this cluster, so one of them is refused: "Node password rejected". Give each its own name.',
      shown(name),
    );
    yield reportAt(node, node.flag("node-name").spot, message, {
      severity: mayBeOneMachine(node, first) ? "warning" : "error",
      related: otherNode(first, "node-name", t("The other node")),
    });
  },
};

export const secondCluster: NodeRule = {
  id: "rke2/second-cluster",
  severity: "warning",
  title: () => t("Servers that will not form one cluster"),
  why: () =>
    t(
      "A server without the server key starts a cluster of its own. A first K3s server without cluster-init uses SQLite, which no other server can join.",
    ),
  remedy: () => t("Set server on all servers but the first, and cluster-init: true on the first K3s server."),
  source: inK3s("pkg/cluster/bootstrap.go"),
  example: {
    bad: { ...twoServers("", ""), "rke2/server-2/config.yaml": "token: example\n" },
    good: twoServers("", ""),
  },
  *check(node) {
    const startsCluster = (server: Node): boolean => isFirstServer(server) && server.flag("datastore-endpoint").isUnset;
    if (!startsCluster(node)) return;
    const servers = serversOf(node);
    const first = servers.find(startsCluster);
    const joiner = servers.find((server) => server.flag("server").isSet);
    if (first && first !== node) {
      const message = t(
        "This server and another of the same cluster both lack the server key, so each starts a cluster of its own. Set server on one of them.",
      );
      yield reportAt(node, node.flag("token").keySpot, message, {
        related: otherNode(first, "token", t("The other server")),
      });
    } else if (joiner && node.product === "k3s" && node.flag("cluster-init").bool().value === false) {
      const message = t(
        "Another server joins this one, but without cluster-init: true it uses SQLite, which no server can join. Add it.",
      );
      yield reportAt(node, node.top, message, { related: otherNode(joiner, "server", t("The other server")) });
    }
  },
};

const SAN_KEYS = ["tls-san", "node-name", "node-ip", "node-external-ip", "advertise-address"];

function isNamed(host: string, san: string): boolean {
  const [ip, other] = [parseIp(host), parseIp(san)];
  if (ip || other) return ip !== undefined && other !== undefined && formatIp(ip) === formatIp(other);
  return [san, san.split(".")[0]].includes(host) || san === host.replace(/^[^.]+/, "*");
}

const namedServers = (sans: string): Record<string, string> => ({
  "rke2/server-1/config.yaml": `token: example\nnode-name: cp-1\nnode-ip: 192.0.2.11\n${sans}`,
  "rke2/server-2/config.yaml": `server: https://lb.example.com:9345\ntoken: example\nnode-name: cp-2\nnode-ip: 192.0.2.12\n${sans}`,
});

export const joinHostNotInSans: NodeRule = {
  id: "rke2/join-host-not-in-sans",
  severity: "warning",
  title: () => t("The address by which a server joins is in no certificate"),
  why: () =>
    t(
      "A joining server verifies the host in its server URL, though an agent does not. A balancer's name or address is in the certificates only if tls-san lists it.",
    ),
  remedy: () => t("Add the host to tls-san on every server, and restart them."),
  source: inK3s("pkg/server/handlers/handlers.go"),
  example: { bad: namedServers(""), good: namedServers("tls-san: [lb.example.com]\n") },
  *check(node) {
    const lead = joinedBy(node);
    const host = parseUrl(node.flag("server").stated() ?? "")?.host.toLowerCase();
    if (!lead || !isFirstServer(lead) || host === undefined) return;
    const servers = serversOf(node);
    // Without these two, a server's names come from the machine.
    if (!servers.every((server) => server.flag("node-name").isSet && server.flag("node-ip").isSet)) return;
    const lists = servers.flatMap((server) => SAN_KEYS.map((key) => server.flag(key).list().value));
    if (lists.some((sans) => sans?.some((san) => isNamed(host, san.trim().toLowerCase())) ?? true)) return;
    const message = t(
      "{0} is in no server's tls-san, so its certificate is not valid for that host and this server cannot join. Add it to tls-san on every server.",
      shown(host),
    );
    yield reportAt(node, node.flag("server").spot, message, {
      related: otherNode(lead, "tls-san", t("The first server")),
    });
  },
};
