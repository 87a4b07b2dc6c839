"""The care of the database: upgrades, backups and the move to PostgreSQL."""
