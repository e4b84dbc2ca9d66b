services:
  rancher:
    image: rancher/rancher:v2.8.5
    privileged: true
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - /data/rancher:/var/lib/rancher
    environment:
      HTTP_PROXY: http://198.51.100.3:3128
      HTTPS_PROXY: http://198.51.100.3:3128
      NO_PROXY: localhost,127.0.0.1,0.0.0.0,10.0.0.0/8,192.0.2.0/24,.svc,.cluster.local
