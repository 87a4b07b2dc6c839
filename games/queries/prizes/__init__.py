"""Card backs and faces that rungs and puzzles earn."""

from .catalogue import PRIZES, Prize, prize_of_rung
from .earning import Progress, avatars_for, earned, progress_of

__all__ = ["PRIZES", "Prize", "Progress", "avatars_for", "earned", "prize_of_rung", "progress_of"]
