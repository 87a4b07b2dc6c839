"""Made-up people and games, to try the site at any size."""
