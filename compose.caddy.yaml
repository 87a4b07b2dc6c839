# Adds HTTPS at your own domain name. See docs/running/container.md.

services:
  site:
    # Caddy is the only way in.
    ports: !reset []
    networks: [default, proxy]
    environment:
      TRASH_PUBLIC_URL: https://${DOMAIN:?put a line like DOMAIN=trash.example.org in .env}
      # Caddy alone. The network's gateway can stand for anyone on the internet.
      TRASH_TRUSTED_PROXIES: ${PROXY_NETWORK:-10.87.213}.10

  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks:
      proxy:
        ipv4_address: ${PROXY_NETWORK:-10.87.213}.10
    environment:
      DOMAIN: ${DOMAIN:-}
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

configs:
  caddyfile:
    content: |
      {
        log {
          exclude http.log.error  # it names the path, and links are secrets
        }
      }

      {$$DOMAIN} {
        reverse_proxy site:8000
      }

networks:
  proxy:
    ipam:
      config:
        - subnet: ${PROXY_NETWORK:-10.87.213}.0/28
          # Addresses are handed out below Caddy's, so nothing else can take it.
          ip_range: ${PROXY_NETWORK:-10.87.213}.0/29

volumes:
  certificates:
