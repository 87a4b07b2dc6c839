"""Private groups."""
