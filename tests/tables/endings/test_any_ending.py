"""People leave in every way, in any mix. Each screen must tell what the ledger holds."""

import functools
import re

import pytest
from django.core.cache import cache
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games.accounts.models import User
from games.clubs.queries import club_standings
from games.models import Exit, Status
from games.people.services import accounts, moderation
from games.tables.queries.outcome import claimant
from games.tables.queries.table import seats_of
from games.tables.services import absence
from games.tools.errors import Refused
from tests.results.support import assert_equals_a_rebuild, standing
from tests.support import factories as f
from tests.support.forms import form_on
from tests.tables.endings import support
from tests.tables.endings.support import headline_in, sheet_in, words

DEEDS = ("play", "play", "resign", "time out", "time out", "hand over", "take back", "claim")
NAMES = ("Annie", "Benji", "Cathy", "Dovid", "Elise", "Faye")


class Story:
    def __init__(self, people, bots, is_rated, deal):
        self.users = [f.account(name) for name in NAMES[:people]]
        self.is_rated = is_rated and not bots
        options = {"is_rated": self.is_rated, "turn_seconds": 15, "deal": deal}
        self.game = f.playing(*self.users, *["sharp"] * bots, **options)
        self.promised, self.resigners, self.claimed_by = {}, [], None

    def happen(self, deed, index):
        game, seat = self.game, seats_of(self.game)[index]
        user = seat.user
        if deed == "play":
            turns = f.view_of(game).turns
            f.play(game, lambda view: view.turns > turns + index)
        elif user is None or not user.is_active:
            return
        elif deed in ("ban", "delete"):
            (moderation.ban if deed == "ban" else accounts.delete_account)(user)
        elif deed == "resign" and not seat.resigned:
            self.resign(user, index)
        elif deed == "time out":
            f.time_out(game, index)
        elif deed == "hand over":
            absence.hand_to_bot(game.code, None, seat.pk)
        elif deed == "take back":
            absence.take_back(game.code, user)
        elif deed == "claim" and (seat := claimant(seats_of(game))):
            absence.claim_win(game.code, seat.user)
            self.claimed_by = seat.index
        if deed in ("resign", "ban", "delete") and index not in self.resigners:
            self.resigners.append(index)

    def resign(self, user, index):
        url, client = self.game.get_absolute_url(), f.client_of(user)
        promise = words(client.get(f"{url}resign/confirm/").text)
        place = re.search(r"You will be placed (last|\d)", promise)[1]
        self.promised[index] = self.game.seats.count() if place == "last" else int(place)
        assert ("rated loss" in promise) == self.is_rated
        client.post(f"{url}resign/", form_on(client, f"{url}resign/confirm/", f"{url}resign/"))


def check_places(story, seats, view):
    assert {index: seats[index].place for index in story.promised} == story.promised
    from_the_last = [len(seats) - number for number in range(len(story.resigners))]
    assert [seats[index].place for index in story.resigners] == from_the_last
    assert all(seats[index].place > 1 for index in story.resigners)

    def standing_by_the_rules(seat):
        if seat.exit in (Exit.RESIGNED, Exit.TIMED_OUT):
            return (3 if seat.resigned else 2, -seat.left_at.timestamp())
        if seat.index in (view.winner, story.claimed_by):
            return (0, 0)
        return (1, view.layouts[seat.index].count(None))

    ranks = [standing_by_the_rules(seat) for seat in seats]
    assert [seat.place for seat in seats] == [1 + sum(r < own for r in ranks) for own in ranks]


def check_screens(story, game, seats, view):
    ledger = {result.player: result for result in game.results.all()}
    living = list(User.objects.filter(pk__in=ledger, is_active=True))
    club = {row.user: row for row in club_standings(living)}
    client = functools.cache(support.client_for)
    page = functools.cache(lambda user, path: support.text_at(client(user), path))
    sheets = {user: sheet_in(page(user, game.get_absolute_url())) for user in (None, *living)}
    for user in living:
        result, seat = ledger[user.pk], next(seat for seat in seats if seat.user == user)
        is_win = result.place == 1 and not seat.left_at and view.turns >= len(seats)
        is_win |= view.winner == seat.index and not seat.left_at
        assert (result.place, result.is_win) == (seat.place, is_win)
        assert ("You" in headline_in(sheets[user])) == is_win
        assert (user.username in headline_in(sheets[None])) == is_win
        assert ("sheet won" in sheets[user]) == is_win
        assert ("rank rank-1" in page(user, f"/u/{user.username}/")) == is_win
        assert standing(user, result.opponents).wins == is_win
        assert (
            f"/u/{user.username}/" in page(None, f"/leaderboard/?against={result.opponents}")
        ) == is_win
        if len(living) > 1:
            assert (club[user].score, club[user].games) == (is_win, standing(user).games)
        if story.is_rated:
            assert f"{round(result.rating_change):+d}" in sheets[user]
    if "Every spot filled" in sheets[None]:
        assert None not in view.layouts[view.winner]
        assert seats[view.winner].public_name in headline_in(sheets[None])
    for banned in User.objects.filter(is_active=False):
        assert banned.username not in page(None, game.get_absolute_url())


@pytest.mark.django_db
@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
@settings(max_examples=25, phases=[Phase.generate])  # shrinking a game takes minutes
@given(data=st.data())
def test_every_screen_agrees_with_the_ledger_and_with_what_was_promised(size, data):
    people = data.draw(st.sampled_from([size, size, size - 1, max(1, size - 2)]))
    deeds = st.tuples(st.sampled_from([*DEEDS, "ban", "delete"]), st.integers(0, people - 1))
    cache.clear()
    with transaction.atomic():
        story = Story(
            people, size - people, data.draw(st.booleans()), data.draw(st.integers(0, 50))
        )
        for deed, index in data.draw(st.lists(deeds, min_size=size, max_size=3 * size)):
            if f.fresh(story.game).status == Status.PLAYING:
                try:
                    story.happen(deed, index)
                except Refused:
                    assert deed in ("hand over", "take back")
        game = f.play(story.game)
        seats, view = seats_of(game), f.view_of(game)
        check_places(story, seats, view)
        check_screens(story, game, seats, view)
        assert_equals_a_rebuild()
        transaction.set_rollback(True)
