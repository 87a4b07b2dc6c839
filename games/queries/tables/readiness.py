"""Whether a waiting table can be dealt as it stands."""

from collections.abc import Iterator, Sequence

from games.models import Edition, Game, Kind, Length, Seat, Status

from .quick_match_terms import standard_terms


def problems(game: Game, seats: Sequence[Seat]) -> list[str]:
    """Each reason that the game cannot start, with what to do about it."""
    return [*_with_players(game, seats), *_with_rules(game), *_with_rating(game, seats)]


def has_head_start(game: Game, seat: Seat) -> bool:
    return 0 < seat.head_start < game.spots


def is_account(seat: Seat) -> bool:
    return seat.user is not None and not seat.user.is_guest and not seat.is_extra


def must_look(game: Game, seat: Seat) -> bool:
    """Whether someone else's tap could deal this person into a game with a clock.

    They then count as here only while the table is in front of them.
    """
    if game.status != Status.WAITING:
        return game.is_over and bool(game.clock)  # by Rematch
    return game.kind == Kind.QUICK or bool(seat.matched_for or (seat.moved_from and game.clock))


def has_agreed(game: Game, seats: Sequence[Seat], seat: Seat) -> bool:
    """Someone who came by quick match has agreed to its terms, and to no others."""
    if seat.matched_for and game.status == Status.WAITING:
        return seat.is_ready and seat.matched_for == str(standard_terms(game, seats))
    return seat.is_ready


def _with_players(game: Game, seats: Sequence[Seat]) -> Iterator[str]:
    if len(seats) < 2 and game.kind != Kind.QUICK:
        yield "Trash needs two players. Invite someone, or add a computer."
    if len(seats) > game.capacity:
        limit = "This table" if game.capacity == game.max_seats else "Bicycle"
        yield f"{limit} seats {game.capacity} at most. Remove a player, or change the options."
    # Being ready would not help a guest at a rated table.
    able = [seat for seat in seats if is_account(seat) or not game.is_rated]
    if unready := [seat.name_at_table(game) for seat in able if not has_agreed(game, seats, seat)]:
        yield f"Waiting for {' and '.join(unready)} to be ready."
    needed = [seat for seat in seats if game.is_rated or seat.matched_for]
    if away := [seat.name_at_table(game) for seat in needed if seat.is_away]:
        reason = "A rated game needs everyone here. " if game.is_rated else ""
        yield f"{reason}Waiting for {' and '.join(away)} to come back."


def _with_rules(game: Game) -> Iterator[str]:
    if game.edition != Edition.CLASSIC:
        return
    if not game.wild:
        yield "Choose at least one wild card: jacks, kings or jokers."
    if game.last_turn and game.length == Length.HAND:
        yield "One last turn needs a match, because a single hand ends at once."


def _with_rating(game: Game, seats: Sequence[Seat]) -> Iterator[str]:
    if not game.is_rated:
        return
    if not all(map(is_account, seats)):
        yield "A rated game is between accounts: no guests, computers or shared devices."
    if game.has_house_rules:
        yield "A rated game uses the standard rules: jacks wild, and no house rules."
    if any(has_head_start(game, seat) for seat in seats):
        yield "A rated game has no head starts."
    if any(seat.starts for seat in seats):
        yield "In a rated game, who starts is drawn by lot."
