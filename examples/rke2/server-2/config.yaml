# Fault: a joining server inherits nothing, and this one lacks the first one's cluster-cidr.
server: https://rke2.example.com:9345
token: not-a-real-token
node-name: server-2
node-ip: 192.0.2.12
tls-san:
  - rke2.example.com
cni: cilium
