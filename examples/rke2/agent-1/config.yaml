# Fault: 6443 is the API server's port.
server: https://rke2.example.com:6443
token: not-a-real-token
node-name: agent-1
node-ip: 192.0.2.21
node-label:
  - topology.kubernetes.io/zone=a
