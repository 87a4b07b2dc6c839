"""What children who are counting tap first."""
