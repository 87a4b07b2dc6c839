"""Signing up, logging in, settings, password resets and reports."""
