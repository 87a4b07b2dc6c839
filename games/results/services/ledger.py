"""Writes the ledger, and keeps the standings equal to it."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from operator import attrgetter

from django.db.models import QuerySet

from games.accounts.models import User
from games.models import Excluded, Game, Opponents, Result, Seat, Standing
from games.models.results import WINS, may_be_listed
from games.results.queries import DAILY_CAP, is_past_daily_cap
from games.results.signals import game_voided
from games.rules import PublicView
from games.rules.highlights import Feat, Highlights, highlights_of
from games.tables.queries.outcome import Outcome, kept_facts
from games.tables.services.locking import changing, lock
from games.tools import bulk, periods, site_settings
from games.tools.errors import Refused
from games.tools.write_locks import lock_table, writing, writing_alone

from .ratings import RATING_FIELDS, Correction, RunningStandings, last_result, pools_of
from .stars import count_all_stars

LONGER_THAN_A_MONTH = timedelta(days=33)
PLAYERS_AT_ONCE = 50  # while games wait to end
_SCOPE = ("user", "opponents", "edition")
_TOTALS = [f.name for f in Standing._meta.fields if not f.primary_key and f.name not in _SCOPE]


def record_results(game: Game, seats: Sequence[Seat], view: PublicView, **signal: object) -> None:
    """Listens for `game_finished`."""
    if not game.table_kind.counts:
        return
    # Two games of one person may end at once. Locking people in order of id cannot deadlock.
    people = User.objects.filter(pk__in=[seat.user_id for seat in seats if seat.user_id])
    listed = _listing(people.order_by("pk").select_for_update(no_key=True))
    results = results_of(game, seats, view)
    if not results:
        return
    first = results[0]
    players = [result.player for result in results]
    if first.is_counted and is_past_daily_cap(game, players, first.finished_at):
        for result in results:
            result.excluded, result.is_rated = Excluded.DAILY_CAP, False
    if first.is_counted:
        editions = [pool.edition for pool in pools_of(game.edition)]
        standings = Standing.objects.filter(
            user__in=players, opponents=first.opponents, edition__in=editions
        )
        running = RunningStandings(
            listed, standings.select_for_update()
        )  # waits for _stop_other_writers
        if first.is_rated:
            running.rate(results)
        for result in results:
            running.add(result)
        _store(running.standings())
    Result.objects.bulk_create(results)


def results_of(game: Game, seats: Sequence[Seat], view: PublicView) -> list[Result]:
    """A finished game's rows for the ledger, unsaved, before the daily cap and the ratings."""
    assert game.finished_at is not None
    outcome = Outcome.of(game, seats, view)
    own_seats = [seat for seat in seats if not seat.bot and not seat.is_extra]
    players = [(seat.user_id, seat) for seat in own_seats if seat.user_id]
    opponents = excluded = ""
    if len(own_seats) > 1:
        opponents = Opponents.PEOPLE
        if len({seat.device_id or seat.user_id or -seat.pk for seat in own_seats}) == 1:
            excluded = Excluded.ONE_DEVICE
    elif any(seat.bot for seat in seats):
        opponents = Opponents.BOTS
    else:
        excluded = Excluded.ONE_DEVICE
    if game.has_head_start:
        excluded = Excluded.HEAD_START
    if not game.table_kind.counts_on_boards:
        excluded = Excluded.TRAIL
    facts, is_in_a_round = kept_facts(game, len(seats)), game.round_id is not None

    def highlights(seat: Seat) -> Highlights:
        if seat.left_at or outcome.cut_short:
            return Highlights()
        if facts is None:
            return Highlights(Feat.PLAYED.value)
        return highlights_of(facts, view, seat.index, in_a_round=is_in_a_round)

    return [
        Result(
            game_id=game.pk,
            user_id=user_id,
            player=user_id,
            finished_at=game.finished_at,
            edition=game.edition,
            opponents=opponents,
            seat_count=len(seats),
            result_count=len(players),
            place=seat.place or len(seats),
            won=seat.index in outcome.leaders,
            longest_chain=view.longest_chains[seat.index],
            cut_short=outcome.cut_short,
            excluded=excluded,
            is_rated=game.is_rated and not excluded,
            **highlights(seat)._asdict(),
        )
        for user_id, seat in players
    ]


def prepare_correction(game: Game) -> Correction | None:
    """The slow part of voiding or deleting a rated game. Do it before the transaction."""
    if not game.results.filter(is_rated=True, is_void=False).exists():
        return None
    with writing():
        _stop_other_writers()
        up_to = last_result()
    return Correction(game, up_to)


def void_result(game: Game, correction: Correction | None = None) -> None:
    """Strike a game from every board, as if it had not been played. Its table stays."""
    with changing(game.code):
        if not game.results.exists():
            raise Refused("This game has no result to void.")
        if not _void(game, correction):
            raise Refused("This result is void already.")


@writing_alone()
def delete_game(game: Game, correction: Correction | None = None) -> None:
    """Delete a game with its seats, moves and results, and correct the boards."""
    stored = lock(game.code)
    _void(stored, correction)
    stored.delete()


@writing()
def rebuild(advance: Callable[[int], object] = lambda results: None) -> None:
    """Work every rating and standing out afresh. `advance` is told how many results were read."""
    _stop_other_writers()
    running = RunningStandings(_listing(User.objects.all()))
    ratings_of = attrgetter(*RATING_FIELDS, "pk")
    corrections = []
    # Rows of games that ended at the same moment may alternate. Such games share no player.
    unfinished: dict[int, list[Result]] = {}
    for row in Result.objects.order_by("pk").iterator():
        unfinished.setdefault(row.game_id, []).append(row)
        if len(unfinished[row.game_id]) < row.result_count:
            continue
        results = unfinished.pop(row.game_id)
        if row.is_rated and row.is_counted:
            stored = set(map(ratings_of, results))
            running.rate(results)
            corrections += [new for new in map(ratings_of, results) if new not in stored]
        for result in results:
            running.add(result)
        advance(len(results))
    if unfinished:
        raise Refused(f"The ledger lacks some results of the game with id {min(unfinished)}.")
    bulk.update(Result, RATING_FIELDS, corrections)
    Standing.objects.all().delete()
    standings = sorted(running.standings(), key=attrgetter("user_id"))
    bulk.insert(Standing, map(vars, standings), with_ids=False)
    count_all_stars()


def count_again(players: Sequence[int]) -> None:
    """These players' standings, from the ledger as it stands. No game may end meanwhile."""
    running = RunningStandings(_listing(User.objects.filter(pk__in=players)))
    for result in Result.objects.filter(player__in=players).order_by("pk").iterator():
        running.add(result)
    Standing.objects.filter(user__in=players).delete()
    Standing.objects.bulk_create(running.standings())


def count_periods_again(old_zone: tzinfo, now: datetime) -> None:
    """After a change of the site's time zone, for those with a recent win that it moves."""
    if old_zone == site_settings.time_zone():
        return
    recent = Result.objects.filter(WINS, finished_at__gt=now - LONGER_THAN_A_MONTH)
    moved = set()
    for player, at in recent.values_list("player", "finished_at").iterator():
        days = at.astimezone(old_zone).date(), periods.day_of(at)
        if len({(day.month, day.isocalendar().week) for day in days}) > 1:
            moved.add(player)
    for first in range(0, len(players := sorted(moved)), PLAYERS_AT_ONCE):
        with writing():
            _stop_other_writers()
            count_again(players[first : first + PLAYERS_AT_ONCE])


def _void(game: Game, correction: Correction | None) -> bool:
    """Say whether there was anything to void."""
    _stop_other_writers()
    results = list(game.results.filter(is_void=False))
    if not results:
        return False
    if results[0].is_rated:
        if not (correction and correction.still_holds()):
            correction = Correction(game, last_result())
        correction.store()
    game.results.update(is_void=True, **dict.fromkeys(RATING_FIELDS))
    if results[0].is_counted:
        count_again([result.player for result in results])
    game_voided.send(None, game=game)
    return True


def _listing(users: QuerySet[User]) -> dict[int, bool]:
    return {user.pk: may_be_listed(user) for user in users.only("is_active", "is_guest")}


def _store(standings: Sequence[Standing]) -> None:
    for standing in standings:
        standing.pk = None  # so that old and new rows go in one statement
    Standing.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=_SCOPE, update_fields=_TOTALS
    )


def _stop_other_writers() -> None:
    lock_table(Standing, "EXCLUSIVE")


# Gives a guest's results to an account. No rating moves, because a guest plays no rated game.


Meeting = tuple[date, int]  # a day, and an opponent


def merge_results(guest: User, account: User) -> None:
    """While writing alone. The two have never played each other."""
    own = Result.objects.filter(player=guest.pk)
    changes_standings = own.filter(excluded="", is_void=False).exists()
    past_cap = Result.objects.filter(game__in=_games_past_cap(guest, account))
    opponents = set(past_cap.values_list("player", flat=True)) - {guest.pk}
    past_cap.update(excluded=Excluded.DAILY_CAP)
    own.update(user=account, player=account.pk)
    if changes_standings:
        count_again([account.pk, *opponents])


def _games_past_cap(guest: User, account: User) -> list[int]:
    """The account's games keep their place under each day's cap. The guest's fill what is left."""
    guests = _opponents_results(guest)
    tables = _meetings(guests)
    if not tables:
        return []
    accounts = _meetings(_opponents_results(account).filter(player__in=guests.values("player")))
    met = Counter(meeting for table in accounts.values() for meeting in table)
    past_cap = []
    for game, table in tables.items():
        if any(met[meeting] >= DAILY_CAP for meeting in table):
            past_cap.append(game)
        else:
            met.update(table)
    return past_cap


def _opponents_results(user: User) -> QuerySet[Result]:
    """In the games that take a place under the cap, as void ones do."""
    own = Result.objects.filter(player=user.pk, opponents=Opponents.PEOPLE, excluded="")
    return Result.objects.filter(game__in=own.values("game")).exclude(player=user.pk)


def _meetings(results: QuerySet[Result]) -> dict[int, list[Meeting]]:
    """By game, in the order that they ended."""
    tables: dict[int, list[Meeting]] = {}
    for game, player, at in results.order_by("pk").values_list("game", "player", "finished_at"):
        tables.setdefault(game, []).append((periods.day_of(at), player))
    return tables
