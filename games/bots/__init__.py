"""Computer players. They are given the public view and nothing else."""

from .names import BOTS
from .policy import EASY, LEVELS, SHARP, choose

__all__ = ["BOTS", "EASY", "LEVELS", "SHARP", "choose"]
