#!/bin/sh
docker run -d --name rancher --privileged --restart=unless-stopped \
  -p 8080:80 -p 8443:443 \
  -v /data/rancher:/var/lib/rancher \
  -v /data/rancher/auditlog:/var/log/auditlog \
  -e AUDIT_LEVEL=3 \
  -e HTTP_PROXY=http://198.51.100.3:3128 \
  -e HTTPS_PROXY=http://198.51.100.3:3128 \
  -e NO_PROXY=localhost,10.0.0.0/8,.svc,.cluster.local \
  -e NO_PROXY=localhost,10.0.0.0/8,.svc,.cluster.local,192.0.2.0/24 \
  -v /data/pki/rancher-chain.crt:/etc/rancher/ssl/cert.pem:ro \
  -v /data/pki/rancher-server.key:/etc/rancher/ssl/key.pem:ro \
  -v /data/pki/company-root.crt:/etc/rancher/ssl/cacerts.pem:ro \
  rancher/rancher:v2.5.16
