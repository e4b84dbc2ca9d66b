mirrors:
  docker.io:
    endpoint:
      - https://harbor.example.com:8443/v2/hub
configs:
  # Fault: the endpoint has a port, so it gets neither this login nor this CA.
  harbor.example.com:
    auth:
      username: puller
      password: not-a-real-password
    tls:
      ca_file: /etc/ssl/certs/harbor-ca.crt
