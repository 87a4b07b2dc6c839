import re

import pytest
from django.utils.html import strip_tags

from games import rules
from games.models import Game, Kind
from games.people.services import children
from games.rules.cards import NUMBERS
from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer
from games.tables.queries.table import load_table
from games.tables.services import waiting_room
from tests.counting.scenes import counting, fits
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def screen(game, user):
    return Screen.of(load_table(game.code), Viewer(user and user.pk, True, "http://test"))


def numbered_backs(shown):
    return len(re.findall(r'class="card back"[^>]*><b', shown.whole()))


@pytest.mark.parametrize("level", ["counting", "blank", "dots"])
def test_backs_are_blank_for_the_child_alone(level):
    game, child = counting(level, fits(7))
    backs = sum(layout.count(None) for layout in f.view_of(game).layouts)
    assert numbered_backs(screen(game, child)) == (backs if level == "counting" else 0)
    assert numbered_backs(screen(game, game.seats.get(index=1).user)) == backs
    assert numbered_backs(screen(game, None)) == backs


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_with_dots_nothing_names_a_number_card_and_the_moves_stay(edition):
    game, child = counting("dots", lambda view: True, edition=edition)
    while not game.is_over:
        view, shown = f.view_of(game), screen(game, child)
        html = shown.whole()
        told = [shown.pieces[key] for key in ("prompt", "nudge", "recap", "news")]
        told += re.findall(r'<li id="turn-.*?</li>', html)
        assert not re.search(r"\b(an?|the) (\d|ace)", strip_tags(" ".join(told)), re.IGNORECASE)
        for key, card in (("held", view.held), ("discard", view.discard and view.discard[-1])):
            assert shown.pieces[key].count('class="unit"') == NUMBERS.get(card, 0)
            assert ("<b " in shown.pieces[key]) == bool(card and card not in NUMBERS)
        legal = rules.legal_moves(view) if view.turn == 0 else ()
        assert sorted(re.findall('name="move" value="(.+?)"', html)) == sorted(legal)
        game = f.play(game, lambda now, view=view: now != view)


def test_a_shared_device_has_the_level_of_the_seat_in_front():
    parent = f.account()
    game = f.waiting(parent)
    waiting_room.add_extra(game.code, parent, "Mia")
    game.seats.filter(is_extra=True).update(style="blank")
    game = f.start(game)
    assert numbered_backs(screen(game, parent)) == 20
    assert numbered_backs(screen(f.play(game, lambda view: view.turn == 1), parent)) == 0


def test_a_table_fetches_the_counting_styles_only_for_someone_who_counts():
    game, child = counting("counting", fits(7))
    assert "counting/table.css" in screen(game, child).whole()
    assert "counting/table.css" not in screen(game, game.seats.get(index=1).user).whole()


@pytest.mark.parametrize("kind", [Kind.HOSTED, Kind.ROUND])
def test_only_a_grown_up_changes_a_childs_way_to_play(kind):
    game, child = counting("dots", fits(7))
    Game.objects.filter(pk=game.pk).update(kind=kind)
    seat, client = game.seats.get(index=0), f.client_of(child)
    assert 'name="style"' not in client.get(game.get_absolute_url()).text
    client.post(f"/t/{game.code}/seats/{seat.pk}/style/", {"style": "guided"})
    client.post(f"/t/{game.code}/seats/{seat.pk}/style/", {"card_set": "numerals"})
    ways = game.seats.filter(index=0).values_list("style", "card_set")
    assert ways.get() == ("blank", "dots")
    children.change_child(
        child, children.Details("Mia", child.avatar, "counting", card_set="teens")
    )
    assert ways.get() == ("counting", "teens")
