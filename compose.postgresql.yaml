# Adds PostgreSQL and Redis. A site that already has games must move them first, or it will look
# empty: see docs/running/container.md.

services:
  site:
    networks: [default, stores]
    environment:
      DATABASE_URL: postgres://trash@postgresql:5432/trash
      # Apart from the URL, where its punctuation would need encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a line like POSTGRES_PASSWORD=several-random-words in .env}
      REDIS_URL: redis://redis:6379/0
    depends_on:
      postgresql: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgresql:
    # No newer than the Dockerfile's pg_dump. Another major release cannot read this volume.
    image: docker.io/library/postgres:17
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 128m
    networks: [stores]
    environment:
      POSTGRES_USER: trash
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since a first start answers on its socket before the database exists.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=trash]
      interval: 5s
      start_period: 2m
    logging: &logging
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

  redis:
    image: docker.io/library/redis:8
    restart: unless-stopped
    # It holds nothing that must be kept.
    command: [redis-server, --save, ""]
    tmpfs: [/data]
    networks: [stores]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    logging: *logging

networks:
  stores:
    internal: true

volumes:
  postgresql:
