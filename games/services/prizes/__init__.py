"""Putting on what rungs and puzzles have earned."""
