"""Card backs and faces that rungs and puzzles earn."""

from .catalogue import PRIZES, Prize, prize_of_rung
from .earning import Progress, earned, progress_of

__all__ = ["PRIZES", "Prize", "Progress", "earned", "prize_of_rung", "progress_of"]
