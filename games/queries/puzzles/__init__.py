"""What people have done with the daily puzzle."""
