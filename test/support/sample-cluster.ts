/** A valid file with most of YAML's forms in it. */
export const SAMPLE_CLUSTER = `# 生产集群 🚀
---
x-login: &login
  user: ops
  port: 022
nodes:
  - <<: *login
    address: 192.0.2.11 # first
    role: [controlplane, etcd]
    taints: [{ key: a, effect: NoSchedule }]
  - address: "192.0.2.12"
    user: 'ops'
    role:
    - worker
    labels: {a: 'b', c: yes}

kubernetes_version: v1.28.14-rancher1-1
services:
  kube-api:
    service_cluster_ip_range: 10.43.0.0/16
    extra_args:
      v: 2
    audit_log:
      enabled: on
      configuration:
        policy:
          kind: Policy
addons: |-
  kind: Namespace

  metadata: {}
network:
  plugin: canal
  mtu: 1_400
`;
