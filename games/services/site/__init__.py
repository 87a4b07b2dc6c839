"""The site's own upkeep."""
