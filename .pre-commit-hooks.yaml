- id: rke-doctor
  name: RKE Doctor
  description: Finds what Rancher, RKE1, RKE2 and K3s would refuse or ignore in silence.
  language: node
  entry: rke-doctor check --skip-unknown
  # Files are recognised by their content, so no name is ruled out.
  types: [text]
  # One process, so that a fault which shows in several files is reported once.
  require_serial: true
