#!/bin/sh
# How the member's certificate was made. openssl accepts every line, but this kube-ca is a new one, not the cluster's.
set -eu
cd "$(dirname "$0")"
openssl req -x509 -newkey rsa:2048 -nodes -days 18250 -subj /CN=kube-ca -keyout kube-ca-key.pem -out kube-ca.pem
openssl req -new -newkey rsa:2048 -nodes -subj /CN=kube-etcd -keyout member-key.pem -out member.csr
openssl x509 -req -in member.csr -CA kube-ca.pem -CAkey kube-ca-key.pem -CAcreateserial -days 18000 \
  -extfile member.cnf -extensions member -out member.pem
