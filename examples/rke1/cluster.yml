# Three machines for Rancher. The file has five faults, and rke up names only the first that it meets.
cluster_name: rancher-prod
kubernetes_version: v1.28.14-rancher1-1
ssh_key_path: ~/.ssh/rancher_prod

nodes:
  - address: 192.0.2.11
    hostname_override: rancher-1
    user: ops
    role: [controlplane, etcd, worker]
  - address: 192.0.2.12
    hostname_override: rancher-2
    user: ops
    role: [controlplane, etcd, worker]
  - address: 192.0.2.13
    hostname_override: rancher-3
    user: ops
    role: [master, etcd, worker]

authentication:
  sans:
    - 192.0.2.100
    - https://rancher.example.com:6443

services:
  etcd:
    backup_config:
      interval_hours: 6
      s3_backup_config:
        endpoint: s3.example.com
        bucket_name: etcd-snapshots
  kube-api:
    service_cluster_ip_range: 10.96.0.0/16
  kube-controller:
    service_cluster_ip_range: 10.96.0.0/16
  kubelet:
    fail_swap_on: "false"

network:
  plugin: canal
