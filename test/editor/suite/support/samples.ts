export const lines = (...texts: string[]) => texts.map((text) => `${text}\n`).join("");

export const HEALTHY = lines(
  "nodes:",
  "  - address: 192.0.2.1",
  "    user: ops",
  "    role: [controlplane, etcd, worker]",
);

export const FAULTY = HEALTHY + lines("network:", "  plugin: calcio # chosen in March");
export const FAULT = "Error rke1/invalid-value 6:11-6:17";

export const DEPLOYMENT = lines("apiVersion: apps/v1", "kind: Deployment", "metadata:", "  name: web");
