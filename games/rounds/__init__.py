"""A club's rounds and cups."""
