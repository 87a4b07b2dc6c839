"""The pages of whoever runs the site: setting it up, its health, its settings and its backups."""
