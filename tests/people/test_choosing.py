"""A child on a guardian's device, and on their own."""

import re

import pytest

from games.accounts.models import User
from games.models import Excluded, Game, Result
from games.people.queries.sessions import is_current
from games.tables.queries.table import load_table
from games.tables.services import absence, challenges, hosting, quick_match, rematches, waiting_room
from games.tables.services.moves import submit_move
from games.tools.errors import NotAllowed, NotForChildren, Refused
from tests.people.helpers import pass_gate
from tests.support import factories as f
from tests.support.forms import form_on


@pytest.fixture
def family(db):
    parent = f.account("Petra")
    return parent, f.child(parent, "Mia", "owl", head_start=4), f.child(parent, "Leo", "lion")


def playing_as(client):
    return client.get("/").context["user"]


def shared_table(parent, *children):
    game = f.waiting(parent)
    for child in children:
        waiting_room.seat_relative(game.code, parent, child.pk)
    return f.fresh(game)


def test_a_tap_chooses_a_child_and_the_way_back_is_gated(family):
    parent, mia, leo = family
    tablet = f.client_of(parent)
    for child in (mia, leo):
        tablet.post("/who/", {"person": child.pk})
        assert playing_as(tablet) == child
    assert tablet.post("/who/", {"person": parent.pk}).url == "/grown-ups/"
    assert tablet.get("/accounts/settings/").url.startswith("/grown-ups/?next=")
    assert "Not quite" in pass_gate(tablet, rightly=False).text
    assert playing_as(tablet) == leo
    pass_gate(tablet)
    assert playing_as(tablet) == parent


def test_a_face_can_be_tapped_on_a_page_that_was_drawn_for_someone_else(family):
    parent, mia, leo = family
    tablet = f.client_of(parent)
    stale = form_on(tablet, "/", "/who/")
    tablet.post("/who/", {"person": mia.pk})
    tablet.post("/who/", stale | {"person": leo.pk})
    assert playing_as(tablet) == leo


def test_the_gate_never_opens_the_parents_account_on_a_childs_own_device(family):
    own = f.client_of(family[1])
    pass_gate(own)
    assert not playing_as(own).is_authenticated


def test_each_has_their_own_language(family):
    parent, mia, leo = family
    User.objects.filter(pk=mia.pk).update(language="fr")
    tablet = f.client_of(parent)
    for child, language in ((mia, "fr"), (leo, "en")):
        page = tablet.post("/who/", {"person": child.pk}, follow=True)
        assert f'<html lang="{language}"' in page.text
    assert '<html lang="fr"' in f.client_of(mia).get("/").text


def test_a_childs_own_game_has_their_head_start_and_a_lesson_has_none(family):
    mia = f.chosen(family[1])
    assert f.view_of(hosting.play_now(mia)).sizes == (4, 10)
    assert f.view_of(hosting.start_lesson(mia)).sizes == (5, 5)


def test_on_a_shared_device_each_result_is_their_own_and_has_no_small_print(family):
    parent, mia, leo = family
    game = shared_table(parent, mia, leo)
    game = f.play(f.start(game, f.find_deal(f.options_of(game), lambda view: view.winner == 1)))
    assert dict(Result.objects.values_list("user", "won")) == {
        parent.pk: False,
        mia.pk: True,
        leo.pk: False,
    }
    page = f.client_of(parent).get(game.get_absolute_url()).text
    assert re.search(r"Mia</bdi> wins!", page)
    assert "leaderboard." not in page
    assert "keep this win" not in page
    assert "Mia" in f.client_of(parent).get("/u/Petra/").text


def test_wins_against_ones_own_children_on_one_device_reach_no_board(family):
    parent, _, leo = family
    f.play(f.start(shared_table(parent, leo)))
    assert set(Result.objects.values_list("excluded", flat=True)) == {Excluded.ONE_DEVICE}


def test_the_tablet_moves_every_shared_seat_and_a_childs_device_only_its_own(family):
    parent, mia, leo = family
    game = f.start(shared_table(parent, mia, leo))
    with pytest.raises(NotAllowed, match="Petra's turn"):
        submit_move(game.code, f.login(mia), "draw", 0)
    submit_move(game.code, f.login(f.chosen(leo)), "draw", 0)
    assert f.fresh(game).version == 1


def test_a_parent_who_plays_a_child_from_another_device_moves_only_their_own_seat(family):
    parent, mia, _ = family
    game = f.playing(f.chosen(mia), parent)
    with pytest.raises(NotAllowed, match="Mia's turn"):
        submit_move(game.code, f.login(parent), "draw", 0)


def test_a_parent_can_host_for_the_children_and_sit_out(family):
    parent, mia, leo = family
    game = shared_table(parent, mia, leo)
    waiting_room.remove(game.code, parent, game.seats.get(user=parent).pk)
    hosting.start(game.code, parent)
    assert [player.name for player in load_table(game.code).players] == ["Mia", "Leo"]


def test_once_the_children_have_got_up_they_cannot_move_the_parents_seat(family):
    parent, mia, _ = family
    game = shared_table(parent, mia)
    waiting_room.remove(game.code, parent, game.seats.get(user=mia).pk)
    waiting_room.join(game.code, f.account())
    f.start(game)
    with pytest.raises(NotAllowed, match="watching"):
        submit_move(game.code, f.login(f.chosen(mia)), "draw", 0)


def test_an_open_socket_stops_moving_for_a_child_who_has_left_the_household(family):
    login = f.login(f.chosen(family[1]))
    assert is_current(login)
    User.objects.filter(pk=family[1].pk).update(guardian=None)
    assert not is_current(login)


def test_a_child_never_sits_with_a_stranger(family):
    parent, mia, _ = family
    public, host = f.waiting(parent, is_public=True), f.account()
    gone_private = f.waiting(host, is_public=True)
    hosting.configure(gone_private.code, host, {"is_public": False})
    with_mia = shared_table(parent, mia)
    tables = Game.objects.count()
    for attempt in (
        lambda: waiting_room.join(public.code, mia),
        lambda: waiting_room.join(gone_private.code, mia),
        lambda: waiting_room.seat_relative(public.code, parent, mia.pk),
        lambda: hosting.configure(with_mia.code, parent, {"is_public": True}),
        lambda: hosting.open_table(mia, is_public=True),
        lambda: quick_match.quick_match(mia),
    ):
        with pytest.raises(NotForChildren):
            attempt()
    assert Game.objects.count() == tables
    assert list(mia.seats.values_list("game", flat=True)) == [with_mia.pk]


def test_a_child_who_shares_the_parents_seat_cannot_stake_their_rating(family):
    parent, mia = family[0], f.chosen(family[1])
    game = f.waiting(parent, f.account())
    waiting_room.seat_relative(game.code, parent, parent.pk)
    for choice in ("is_rated", "is_public"):
        with pytest.raises(NotForChildren):
            hosting.configure(game.code, mia, {choice: True})
    hosting.configure(game.code, parent, {"is_rated": True})
    assert not [seat for seat in game.seats.all() if seat.is_moved_by(mia)]


@pytest.mark.parametrize("child_asks", [True, False])
def test_a_child_who_plays_again_on_their_own_device_has_left_the_shared_screen(family, child_asks):
    (parent, mia, _), grandma = family, f.guest()
    old = shared_table(parent, mia)
    waiting_room.join(old.code, grandma)
    f.play(f.start(old)).seats.update(is_away=True)
    for person in (mia, grandma) if child_asks else (grandma, mia):
        code = rematches.rematch(old.code, person)
    challenges.decline(code, parent)
    game = Game.objects.get(code=code)
    assert (game.status, {seat.user for seat in game.seats.all()}) == ("playing", {mia, grandma})


def test_a_host_cannot_give_a_childs_seat_away(family):
    host, mia = f.account(), family[1]
    game = f.playing(host, mia)
    with pytest.raises(Refused, match="A seat link is for a guest"):
        absence.seat_link_token(game.code, host, game.seats.get(user=mia).pk)
