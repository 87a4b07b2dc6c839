"""Whether a move could be stored just now, found out by storing one."""

from django.db import transaction
from django.utils import timezone

from games.models import Game, Move, Mover

_ID = 0  # below every real id, so that none is used up
_LIKE_A_SNAPSHOT = " " * 4096


@transaction.atomic
def try_storing_a_move() -> None:
    """Raises what a move would. The rows go before the commit, which still reaches the disk."""
    Game.objects.create(pk=_ID, code="", snapshot=_LIKE_A_SNAPSHOT)
    Move.objects.create(
        pk=_ID, game_id=_ID, number=1, seat=0, mover=Mover.BOT, made_at=timezone.now()
    )
    Game.objects.filter(pk=_ID).delete()
