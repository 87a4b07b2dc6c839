"""A yes is to the terms that were shown. The caller holds the game's lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Approval, Game, Seat
from games.tables.queries.readiness import needs_every_yes, terms_of
from games.tools.errors import NotAllowed, Refused

from .locking import changing
from .presence import lease_for_page


def have_changed(game: Game, seats: Sequence[Seat], shown: str) -> bool:
    """A program sends no terms, and agrees to the table as it stands."""
    return bool(shown) and shown != terms_of(game, seats)


def require_terms(game: Game, seats: Sequence[Seat], shown: str) -> None:
    if have_changed(game, seats, shown):
        raise Refused(_("The game has been changed. Have a look before you say yes."))


def agree(game: Game, seat: Seat) -> None:
    seat.is_ready, seat.is_away, seat.matched_for = True, False, ""
    seat.save(update_fields=["is_ready", "is_away", "matched_for"])
    lease_for_page(game, seat, timezone.now())


@contextmanager
def rearranging(game: Game, seats: Sequence[Seat], user: User) -> Iterator[None]:
    """If this person changes the terms, whoever has not seen that, or must agree, is asked."""
    before, needed_yes = terms_of(game, seats), needs_every_yes(game)
    yield
    if terms_of(game, seats) == before:
        return
    needs_yes = needs_every_yes(game)
    others = [seat for seat in seats if seat.user_id and not seat.is_moved_by(user)]
    ask_again([seat for seat in others if needs_yes or seat.is_away])
    if needed_yes and not needs_yes:
        _set_ready([seat for seat in others if not seat.is_away], True)


def ask_again(seats: Sequence[Seat]) -> None:
    _set_ready([seat for seat in seats if seat.user_id], False)


def _set_ready(seats: Sequence[Seat], is_ready: bool) -> None:
    for seat in seats:
        seat.is_ready = is_ready
        seat.save(update_fields=["is_ready"])


# A grown-up's yes to a table, and a child's way to ask for it.


def ask_grown_up(code: str, child: User) -> None:
    if child.guardian_id is None:
        raise NotAllowed(_("Only a child needs to ask."))
    with changing(code) as (game, _seats):
        # One question at a time, so that no child can fill their grown-up's home page.
        Approval.objects.filter(child=child).exclude(game=game).delete()
        game.approvals.get_or_create(guardian_id=child.guardian_id, defaults={"child": child})


def children_of(guardian: User) -> list[User]:
    if children := list(guardian.own_children):
        return children
    raise NotAllowed(_("You have no children to answer for."))


def answer_child(code: str, guardian: User, *, is_yes: bool) -> None:
    with changing(code) as (game, _seats):
        if is_yes:
            _give(game, guardian)
        else:
            game.approvals.filter(guardian=guardian.household_id).exclude(child=None).delete()


def vouch_for(game: Game, user: User) -> None:
    """A grown-up who opens a table, joins it or seats a child there has said yes to it.

    Not so if its link is a child's, or if it is a challenge, whose link they give to nobody.
    """
    if game.is_members_only or not game.is_among_friends or game.table_kind.starts_when_ready:
        return
    children = user.own_children.values_list("pk", flat=True)
    if children and game.host_id not in children:
        _give(game, user)


def is_approved(game: Game, user: User) -> bool:
    return game.approvals.filter(guardian=user.household_id, child=None).exists()


def _give(game: Game, guardian: User) -> None:
    game.approvals.update_or_create(guardian_id=guardian.household_id, defaults={"child": None})
