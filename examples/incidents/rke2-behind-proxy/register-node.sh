#!/bin/sh
curl --insecure -fL https://192.0.2.10/system-agent-install.sh | sudo sh -s - \
  --server https://192.0.2.10 --token "$TOKEN" --ca-checksum "$CA_CHECKSUM" \
  --etcd --controlplane --worker
