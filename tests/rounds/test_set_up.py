"""A club's saved game, and how each child plays it."""

import pytest

from games.accounts.models import User
from games.clubs.services import membership, presence
from games.models import Seat
from games.rounds.services import leading
from tests.rounds.support import classroom
from tests.support import factories as f

pytestmark = pytest.mark.django_db
OPTIONS = {"edition": "classic", "length": "hand", "speed": "fast", "wild": "J", "starting_size": 8}


def save(club, leader, **fields):
    return f.client_of(leader).post(f"/clubs/{club.pk}/set-up/", fields)


def give(club, leader, whom, *children, **way):
    return save(club, leader, **{"for": whom}, child=[child.pk for child in children], **way)


def ways(people):
    return list(people.order_by("pk").values_list("style", "card_set", "head_start"))


def test_a_round_is_dealt_from_the_saved_set_up():
    club, teacher, (ann, ben) = classroom(2)
    save(club, teacher, **OPTIONS, is_public="true")
    give(club, teacher, "ticked", ann, style="blank", card_set="dots", head_start=4)
    game = leading.start_round(club.pk, teacher).tables.get()
    sizes = {s.user: (s.card_set, f.view_of(game).sizes[s.index]) for s in game.seats.all()}
    assert sizes == {ann: ("dots", 4), ben: ("numerals", 8)}
    assert (game.speed, game.is_public) == ("fast", False)
    assert ways(club.pupils)[0] == ("blank", "dots", 4), "so that practice at home is the same"


def test_a_class_of_24_is_set_up_in_two_steps_and_what_is_not_chosen_stays():
    club, teacher, pupils = classroom(24)
    assert f.client_of(teacher).get(f"/clubs/{club.pk}/set-up/").text.count("<select") <= 3
    give(club, teacher, "all", card_set="ten-frames", style="counting")
    give(club, teacher, "ticked", *pupils[:6], card_set="times-7")
    assert (
        ways(club.pupils) == [("counting", "times-7", 0)] * 6 + [("counting", "ten-frames", 0)] * 18
    )
    assert ways(User.objects.filter(pk=teacher.pk)) == [("guided", "numerals", 0)]


def test_a_change_for_everyone_reaches_the_running_tables():
    club, teacher, _ = classroom(2)
    leading.start_round(club.pk, teacher)
    give(club, teacher, "all", style="blank", card_set="teens", head_start=4)
    assert ways(Seat.objects) == [("blank", "teens", 0)] * 2


def test_a_clubs_set_up_leaves_a_familys_own_settings_alone():
    club, teacher, _ = classroom(1)
    f.member(club, parent := f.account())
    child = f.child(parent, style="quick", head_start=5)
    membership.bring_child(club.pk, parent, child.pk)
    presence.arrive(club.pk, child)
    give(club, teacher, "ticked", child, style="blank", card_set="dots")
    leading.start_round(club.pk, teacher)
    assert ways(child.seats) == [("blank", "dots", 5)]
    assert ways(parent.children) == [("quick", "numerals", 5)]
    give(club, teacher, "home", child)
    assert ways(child.seats) == [("quick", "numerals", 5)]


def test_a_game_that_clashes_is_refused():
    club, teacher, _ = classroom(1)
    response = save(club, teacher, **OPTIONS, last_turn="on")
    assert response.status_code == 422
    assert "One last turn needs a match" in response.text


@pytest.mark.parametrize(
    ("is_ticked", "way", "words"),
    [
        (False, {"card_set": "dots"}, "Tick some children"),
        (True, {}, "Choose a card set, a way"),
        (True, {"card_set": "dots", "head_start": 10}, "Head start"),
        (True, {"card_set": "own-1", "style": "blank"}, "not on offer"),
    ],
)
def test_a_bad_choice_changes_nothing_and_keeps_what_was_chosen(is_ticked, way, words):
    club, teacher, (ann,) = classroom(1)
    before = ways(club.pupils)
    response = give(club, teacher, "ticked", *[ann] * is_ticked, **way)
    assert (response.status_code, ways(club.pupils)) == (422, before)
    assert words in response.text
    assert (f'value="{ann.pk}" checked' in response.text) == is_ticked
    assert ('value="dots" checked' in response.text) == (way.get("card_set") == "dots")
