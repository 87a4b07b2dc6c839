"""Accounts, guests and households."""
