"""The trail: a map of short steps through six lands, and the stars won on it."""
