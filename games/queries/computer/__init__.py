"""Set-ups against the computer, and how far up the ladder someone is."""
