"""A showing lasts an evening, so nothing of it follows a person."""

from games.people.services.guest_merge import register_keys

register_keys(dropped=["games.Showing.user"])
