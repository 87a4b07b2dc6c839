"""Tables, from the waiting room to the last move."""
