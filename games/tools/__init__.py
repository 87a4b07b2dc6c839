"""Small tools that know nothing of any subject."""
