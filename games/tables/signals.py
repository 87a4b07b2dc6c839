"""What happens at tables. Whoever publishes an event knows none of its listeners."""

from django.dispatch import Signal

from games.tools.signals import Question

# Sent inside the transaction, with the game locked. So what a listener writes is stored together
# with the move or not at all, and a listener that raises undoes the move. It must not call out.
game_finished = Signal()  # game, seats, view. The places are set; an aborted game sends nothing
# A person at a counting level has tapped, rightly or not, for a number that they can place.
spot_tapped = Signal()  # game, seat, version (while the card was held), hand, number, spot
dealing = Signal()  # seats, which may not be stored yet

# Sent after the commit, for screens.
move_made = Signal()  # code, position. For a move that changes nothing else
table_changed = Signal()  # table. For every other change
reacted = Signal()  # code, seat, reaction, not_for: the ids of people across a block
sounded = Signal()  # code, network. A screen there makes the table's sounds for now

# Sent after the commit of every move, for metrics.
move_stored = Signal()  # mover, began: by `time.perf_counter`

loading_table = Question()  # game, seats. Answer with a word for `Setup.marks`
opening_page = Question()  # request, game. Answer with a response to take the page's place
rematching = Question()  # game, user. Answer with the game to play in place of a rematch
changing_rematch = Question()  # game, user. Answer with the address at which they set it up
