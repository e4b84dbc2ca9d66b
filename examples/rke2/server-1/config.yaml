# The first server: it has no `server` key, so it starts the cluster.
token: not-a-real-token
node-name: server-1
node-ip: 192.0.2.11
tls-san:
  - rke2.example.com
cni: cilium
cluster-cidr: 10.60.0.0/16
# Fault: unquoted, this is the number 416.
write-kubeconfig-mode: 0640
# Fault: six fields. The server starts, and never takes a snapshot.
etcd-snapshot-schedule-cron: "0 0 */6 * * *"
