"""Who may see and do what when playing alone. Each part adds what its rules need to the World."""

from . import computer, prizes, puzzles, trail

PARTS = (puzzles, computer, trail, prizes)
RULES = [rule for part in PARTS for rule in part.RULES]
