# One site, on SQLite: `docker compose up -d`. See docs/running/container.md.
# Settings go in a file named .env beside this one, and none is needed.

# Named here, so that a new release in another folder finds the same volume.
name: trash

services:
  site:
    build: .
    restart: unless-stopped
    # As process 1, the site would ignore a stop while it is still starting.
    init: true
    # The site ends within 13 seconds, and Docker would kill it after 10.
    stop_grace_period: 20s
    ports:
      - "${SITE_PORT:-8000}:8000"
    volumes:
      - "${DATA_FOLDER:-data}:/data"
      # A second folder for backups. User 1000 must be able to write to it.
      # - /mnt/usb/trash:/second-folder
    # Passed on from .env. They have no defaults, since a value here wins over the owner's page.
    environment:
      DATABASE_URL:
      REDIS_URL:
      TRASH_ALLOWED_HOSTS:
      TRASH_BACKUP_DATABASE_URL:
      TRASH_BACKUPS_KEPT:
      TRASH_DEBUG:
      TRASH_EMAIL_FROM:
      TRASH_EMAIL_URL:
      TRASH_INVITATION_ONLY:
      TRASH_LIMIT_SCALE:
      TRASH_LOG_LEVEL:
      TRASH_METRICS_TOKEN:
      TRASH_PACE:
      TRASH_PUBLIC_URL:
      TRASH_SECRET_KEY:
      TRASH_TIME_ZONE:
      TRASH_TRUSTED_PROXIES:
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

volumes:
  data:
