"""The only writers. Each refuses with games.errors.Refused, and then changes nothing."""
