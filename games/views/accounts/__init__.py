"""Holds the one view whose dotted path is a setting. The others are in games.views.people."""
