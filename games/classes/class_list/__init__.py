"""Reads a pasted class list, with no database."""
