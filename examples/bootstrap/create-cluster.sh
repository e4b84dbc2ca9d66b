#!/bin/sh
# A cluster.yml in a here-document is checked on this script's own lines. What the shell fills in is left alone.
set -eu

cat > cluster.yml <<EOF
nodes:
  - address: $NODE_IP
    user: $USER
    role: [controlplane, etcd, worker]
network:
  plugin: calcio
EOF
