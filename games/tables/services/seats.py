"""Filling and emptying seats. The caller holds the game's lock, and saves the game."""

import random
from collections.abc import Sequence
from typing import Any

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.guests import AVATARS, generated_name
from games.accounts.models import User
from games.bots import BOTS
from games.models import Ending, Game, Seat
from games.tables.queries.access import refusal_to_sit
from games.tables.queries.readiness import is_account, starts_when_ready
from games.tools.errors import Gone, Refused

from .endings import abort
from .locking import pass_host_on
from .presence import lease_for_page

KEEP_OUT_SECONDS = 600
WAY_TO_PLAY = ("style", "card_set", "auto_wild")  # fields of both User and Seat


def seat_person(game: Game, seats: list[Seat], user: User, **fields: Any) -> None:
    """`fields` are those of Seat."""
    now = timezone.now()
    stored = User.objects.filter(pk=user.pk, is_active=True)
    # Being asked is no sign of life, or a friend's challenges would keep a lost guest for ever.
    if not (stored.exists() if fields.get("is_away") else stored.update(last_seated_at=now)):
        raise Gone
    admit(game, seats, user)
    usual: dict[str, Any] = {name: getattr(user, name) for name in WAY_TO_PLAY}
    if not game.table_kind.fixed_spots:
        usual["head_start"] = user.head_start
    _add(game, seats, user=user, **usual | fields)
    if not seats[-1].is_away:
        lease_for_page(game, seats[-1], now)


def admit(game: Game, seats: Sequence[Seat], user: User) -> None:
    """Before someone takes a seat. A pupil makes it a table for their club alone, for good."""
    if refusal := refusal_to_sit(game, seats, user):
        raise refusal
    if user.is_pupil and not game.is_members_only:
        game.is_unlisted |= game.club_id is None
        game.club_id, game.is_members_only = user.classroom_id, True
        game.save(update_fields=["club", "is_members_only", "is_unlisted"])


def seat_moved(
    game: Game, seats: list[Seat], old: Seat, source: Game, matched_for: str, is_looking: bool
) -> None:
    """Seat someone whom quick match takes from another table. Their page finds them by its code."""
    _add(
        game,
        seats,
        user=old.user,
        **{name: getattr(old, name) for name in WAY_TO_PLAY},
        matched_for=matched_for,
        moved_from=f"{old.moved_from} {source.code}".strip(),
        is_away=not is_looking,
    )
    if is_looking:
        lease_for_page(game, seats[-1], timezone.now())


def seat_extra(game: Game, seats: list[Seat], user: User, nickname: str) -> None:
    taken = {seat.face for seat in seats}
    avatar = random.choice([name for name in AVATARS if f"avatars/{name}" not in taken])
    _add(
        game,
        seats,
        user=user,
        is_extra=True,
        device_id=next((seat.device_id for seat in seats if seat.user_id == user.pk), None),
        nickname=nickname,
        nickname_travels=True,
        extra_avatar=avatar,
        extra_name=generated_name(avatar),
    )


def seat_bot(game: Game, seats: list[Seat], level: str, bot: str = "", head_start: int = 0) -> None:
    """Any bot that is not yet here, unless one is named."""
    require_room(game, seats)
    bot = bot or random.choice(sorted(BOTS.keys() - {seat.bot for seat in seats}))
    _add(game, seats, bot=bot, bot_level=level, head_start=head_start)


def unseat(game: Game, seats: list[Seat], leaving: Sequence[Seat]) -> None:
    """Take seats out of a waiting table, and close it if nobody is left who wants it."""
    for seat in leaving:
        seats.remove(seat)
        seat.delete()
    for index, seat in enumerate(seats):
        if seat.index != index:
            seat.index = index
            seat.save(update_fields=["index"])
    _take_back_approvals(game, seats, leaving)
    pass_host_on(game, seats)
    _rate_if_all_accounts(game, seats)
    _end_lone_sharing(seats)
    if not any(seat.user_id for seat in seats) or _nobody_is_asking(game, seats):
        abort(game, Ending.CLOSED, timezone.now())


def keep_out(game: Game, seat: Seat) -> None:
    """Someone removed from a public table cannot sit straight down again."""
    cache.set(f"removed:{game.code}:{seat.user_id}", True, KEEP_OUT_SECONDS)


def was_removed(game: Game, user_id: int) -> bool:
    return bool(cache.get(f"removed:{game.code}:{user_id}"))


def _add(game: Game, seats: list[Seat], **fields: Any) -> None:
    require_room(game, seats)
    seats.append(Seat.objects.create(game=game, index=len(seats), **fields))
    game.active_at = timezone.now()
    _rate_if_all_accounts(game, seats)


def require_room(game: Game, seats: Sequence[Seat]) -> None:
    if len(seats) >= game.capacity:
        raise Refused(_("Sorry, the last seat has just been taken. You are welcome to watch."))


def _take_back_approvals(game: Game, seats: Sequence[Seat], leaving: Sequence[Seat]) -> None:
    """A yes to a table goes with the last of its household to sit there."""
    gone = {seat.user.household_id for seat in leaving if seat.user}
    if gone := gone - {seat.user.household_id for seat in seats if seat.user}:
        game.approvals.filter(guardian__in=gone).delete()


def _nobody_is_asking(game: Game, seats: Sequence[Seat]) -> bool:
    """Those who are left were only invited. At a rematch, one who is here may still want it."""
    people = [seat for seat in seats if seat.user_id]
    if any(seat.is_ready for seat in people):
        return False
    is_challenge = game.table_kind.starts_when_ready
    return is_challenge or (all(seat.is_away for seat in people) and starts_when_ready(game))


def play_apart(seats: Sequence[Seat], user: User) -> None:
    """A child who answers from their own device is no longer on the household's screen."""
    if not user.is_child or user.is_on_guardians_device:
        return
    for seat in seats:
        if seat.user_id == user.pk and seat.device_id:
            seat.device = None
            seat.save(update_fields=["device"])
    _end_lone_sharing(seats)


def _end_lone_sharing(seats: Sequence[Seat]) -> None:
    """A guardian whose children have all got up has their seat to themselves again."""
    shared_with_children = {s.device_id for s in seats if s.device_id != s.user_id}
    for seat in seats:
        if seat.device_id and seat.device_id not in shared_with_children:
            seat.device = None
            seat.save(update_fields=["device"])


def _rate_if_all_accounts(game: Game, seats: Sequence[Seat]) -> None:
    if game.table_kind.is_rated_between_accounts:
        game.is_rated = all(map(is_account, seats))
