apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  name: factory
  namespace: fleet-default
spec:
  kubernetesVersion: v1.28.10+rke2r1
  rkeConfig:
    machineGlobalConfig:
      cni: calico
