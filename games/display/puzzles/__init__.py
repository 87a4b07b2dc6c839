"""A puzzle as words and cards, and the calendar of days gone by."""
