#!/bin/sh
# A third member for a cluster of two, on node-a's virtual address. It has faults on purpose: see README.md.
SSL=/etc/kubernetes/ssl
docker run --detach --name etcd-vip --hostname node-a --network host --restart always \
  --env ETCDCTL_ENDPOINTS=https://192.0.2.100:12379 \
  --volume /etc/kubernetes:/etc/kubernetes:ro \
  --volume /var/lib/etcd-vip:/data \
  rancher/mirrored-coreos-etcd:v3.5.0 /usr/local/bin/etcd \
  --name=etcd-virtual \
  --data-dir=/data \
  --initial-cluster-state=existing \
  --initial-cluster=etcd-node-a=https://192.0.2.11:2380,etcd-node-b=https://192.0.2.12:2380, etcd-vip=https://192.0.2.100:12380 \
  --listen-peer-urls=https://192.0.2.100:12380 \
  --initial-advertise-peer-urls=https://192.0.2.100:12380 \
  --peer-trusted-ca-file=$SSL/kube-ca.pem \
  --peer-cert-file=$SSL/kube-etcd-192-0-2-100.pem \
  --peer-key-file=$SSL/kube-etcd-192-0-2-100-key.pem \
  --listen-client-urls=https://192.0.2.100:12379 \
  --advertise-client-urls=https://192.0.2.100:12379 \
  --trusted-ca-file=$SSL/kube-ca.pem \
  --cert-file=$SSL/kube-etcd-192-0-2-100.pem \
  --key-file=$SSL/kube-etcd-192-0-2-100-key.pem \
  --heartbeat-interval=500 \
  --election-timeout=5000

docker exec etcd etcdctl member add etcd-vip --peer-urls=https://192.0.2.100:12380
