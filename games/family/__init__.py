"""A family: a household, and the grown-ups who play with it. It is stored as a nameless club."""
