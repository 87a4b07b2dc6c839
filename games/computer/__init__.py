"""Setting up a game against the computer, by pictures."""
