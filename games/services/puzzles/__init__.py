"""Solving the daily puzzle."""
