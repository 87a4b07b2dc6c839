"""Turns the environment into Django's settings, and refuses what cannot work."""
