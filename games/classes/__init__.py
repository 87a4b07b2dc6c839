"""A club's pupils: their roster, and how they get in."""
