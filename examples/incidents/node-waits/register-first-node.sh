#!/bin/sh
docker run -d --privileged --restart=unless-stopped --net=host \
  -v /etc/kubernetes:/etc/kubernetes -v /var/run:/var/run \
  rancher/rancher-agent:v2.5.16 \
  --server https://192.0.2.10:8443 --token "$TOKEN" --ca-checksum "$CA_CHECKSUM" \
  --etcd --controlplane
