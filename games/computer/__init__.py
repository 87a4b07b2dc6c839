"""Games against the computer: the set-up by pictures, and the ladder."""
