"""Telling someone who is away that a table waits for them."""
