"""What children who are counting tap first, and the report on it."""
