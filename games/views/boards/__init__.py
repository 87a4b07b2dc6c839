"""Leaderboards, profiles and clubs."""
