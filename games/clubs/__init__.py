"""Private groups, such as a class or a circle of friends."""
