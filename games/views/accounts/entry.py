"""AXES_LOCKOUT_CALLABLE names this module, so its path must not change."""

from games.views.people.entry import locked_out

__all__ = ["locked_out"]
