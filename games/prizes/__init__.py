"""Card backs and faces that rungs and puzzles earn."""
