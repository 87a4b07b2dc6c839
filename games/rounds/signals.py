"""What a club's board asks of the subjects that add to it."""

from games.tools.signals import Question

drawing_board = Question()  # club, origin. Answer with more context for the board's slots
