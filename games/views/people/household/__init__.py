"""A guardian's pages about their children, and a child's page about themselves."""
