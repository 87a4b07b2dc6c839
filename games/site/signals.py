"""What the site as a whole asks of its subjects."""

from games.tools.signals import Question

code_typed = Question()  # typed, by a stranger. Answer with its address, if the code is yours
building_worker = Question()  # Answer with more values for the service worker's SITE
