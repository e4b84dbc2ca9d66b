const LINES_OF_A_NODE = 10;

function node(index: number) {
  const host = `${Math.floor(index / 250)}.${(index % 250) + 1}`;
  return [
    `  - address: 10.1.${host}`,
    `    internal_address: 10.2.${host}`,
    `    hostname_override: node-${index}`,
    "    user: ops",
    '    port: "22"',
    `    role: [${index < 3 ? "controlplane, etcd" : "worker"}]`,
    "    ssh_key_path: ~/.ssh/cluster",
    "    labels:",
    `      zone: zone-${index % 3}`,
    `      rack: rack-${index % 40}`,
  ];
}

/** A cluster.yml of `count` lines, whose only fault is the key on the last one. */
export function generatedCluster(count: number, unknownKey: string) {
  const head = [
    "cluster_name: generated",
    "network:",
    "  plugin: canal",
    "services:",
    "  kube-api:",
    "    service_node_port_range: 30000-32767",
    "  kube-controller:",
    "    cluster_cidr: 10.64.0.0/12",
    "nodes:",
  ];
  const nodes = Array.from({ length: count / LINES_OF_A_NODE - 1 }, (_, index) => node(index));
  return [...head, ...nodes.flat(), `    ${unknownKey}: true`, ""].join("\n");
}
