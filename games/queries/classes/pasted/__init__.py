"""Reads a pasted class list. Pure: no database, and no words for pages."""
