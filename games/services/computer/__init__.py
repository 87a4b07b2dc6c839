"""What follows a game against the computer. `tables.against_computer` deals one."""
