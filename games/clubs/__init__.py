"""Private groups, such as a family or a class."""
