"""What every page has, and the site's own upkeep."""
