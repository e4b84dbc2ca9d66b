# Fault: without a plus after the key, the zone label of config.yaml is lost.
node-label:
  - example.com/gpu=true
node-taint:
  - example.com/gpu=true:NoSchedule
