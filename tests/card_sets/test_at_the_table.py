"""A table drawn in a set."""

import html
import re

import pytest
from django.utils.html import strip_tags

from games import rules
from games.accounts.models import User
from games.card_sets.catalogue import SETS
from games.models import FirstTap
from games.rules.cards import NUMBERS
from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer
from games.tables.queries.table import load_table
from games.tables.services import hosting
from games.tables.services.moves import submit_move
from tests.counting.report_taps import tap
from tests.counting.scenes import counting, fits, is_dead
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def screen(game, user):
    return Screen.of(load_table(game.code), Viewer(user and user.pk, True, "http://test"))


def label(piece):
    return html.unescape(re.search('aria-label="(.*?)"', piece)[1]).rpartition(": ")[2].strip()


def choose(game, user, **form):
    seat = game.seats.get(user=user)
    return f.client_of(user).post(f"/t/{game.code}/seats/{seat.pk}/style/", form, follow=True)


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
@pytest.mark.parametrize("key", ["adding", "times-7"])
def test_a_card_keeps_one_face_for_a_hand_and_the_moves_stay(edition, key):
    game, child = counting(key, lambda view: True, edition=edition, length="short")
    faces, stories = {}, {}
    while not game.is_over and (view := f.view_of(game)).hand <= 3:
        shown = screen(game, child)
        for piece, card in (("held", view.held), ("discard", view.discard and view.discard[-1])):
            if number := NUMBERS.get(card):
                name = label(shown.pieces[piece])
                assert name in [face.name for face in SETS[key].faces[number - 1]]
                assert faces.setdefault((view.hand, number), name) == name
        whole = shown.whole()
        legal = rules.legal_moves(view) if view.turn == 0 else ()
        assert sorted(re.findall('name="move" value="(.+?)"', whole)) == sorted(legal)
        for turn, story in re.findall(r'<li id="turn-(\d+)">(.*?)</li>', whole):
            assert not re.search(r"\b(an?|the) (\d|ace)", story)
            if int(turn) < view.turns:
                assert stories.setdefault(turn, story) == story, "a new deal rewrites no history"
        game = f.play(game, lambda now, view=view: now != view)
    assert max(faces)[0] == (3 if edition == "classic" else 1), "Bicycle never deals afresh"


@pytest.mark.parametrize("key", list(SETS)[1:])
def test_nothing_that_is_shown_or_said_gives_the_answer(key):
    game, child = counting(key, fits(7))
    shown, answer = screen(game, child), SETS[key].labels[6]
    face = shown.me.words.face(f.view_of(game).held)
    told = strip_tags(" ".join(shown.pieces[piece] for piece in ("prompt", "nudge", "help")))
    assert (face.name in told) == face.is_said
    assert answer not in told.replace(face.name if face.is_said else "\0", "")
    assert " n7" not in shown.pieces["held"]
    assert f'aria-label="Spot {answer}: face down"' in shown.pieces["s0-7"]


def test_each_screen_has_its_own_set_and_a_plain_one_loads_nothing_more():
    game, child = counting("times-7", fits(7))
    assert "card_sets/cards.css" in screen(game, child).whole()
    for other in (game.seats.get(index=1).user, None):
        whole = screen(game, other).whole()
        assert not re.search("card_sets|<svg|/cards/|Spot 49", whole)


def test_a_guided_player_is_told_the_spot_by_its_label():
    game, child = counting("times-7", fits(8))
    game.seats.update(style="guided")
    assert re.search("“(7 times 8|8 times 7)”! Tap spot 56.", screen(game, child).pieces["prompt"])
    game, child = counting("teens", is_dead)
    game.seats.update(style="guided")
    number = 10 + NUMBERS[f.view_of(game).held]
    assert f"Spot {number} is already filled." in screen(game, child).pieces["prompt"]


@pytest.mark.parametrize(("key", "is_blank"), [("count-by-5", True), ("times-5", False)])
def test_backs_keep_their_labels_where_counting_along_would_be_no_test(key, is_blank):
    game, child = counting(key, fits(7))
    game.seats.update(style="blank")
    assert ("35" in strip_tags(screen(game, child).pieces["s0-7"])) != is_blank


def test_a_first_tap_is_noted_with_the_face_that_was_shown():
    game, child = counting("adding", fits(7))
    name = label(screen(game, child).pieces["held"])
    submit_move(game.code, f.login(child), "place 7", game.version, "4")
    noted = FirstTap.objects.get()
    assert (SETS[noted.card_set].face(7, noted.face).name, noted.tapped) == (name, 4)


def test_without_scripts_the_help_is_in_words_of_the_set():
    game, child = counting("times-7", fits(3))
    client, form = f.client_of(child), {"tap": 5, "version": game.version}
    pages = [client.post(f"/t/{game.code}/move/", form, follow=True).text for _ in range(2)]
    assert "Good try! Let’s count by 7. 7 · 14 · 21" in pages[0]
    assert "It goes in spot 21." in pages[1]


def test_missed_faces_are_fixed_at_the_deal_and_leave_the_cards_alone():
    parent = f.account()
    mia, leo = f.child(parent, card_set="adding"), f.child(parent, "Leo", "lion", card_set="adding")
    tap(mia, 7, [6], level="adding", face=2)
    tap(mia, 8, [6], level="adding", days_ago=1)
    tap(mia, 8, [8], level="adding")
    tap(mia, 9, [6], level="dots")
    games = [f.playing(child, "easy", deal=5) for child in (mia, leo)]
    assert [game.seats.get(index=0).missed_faces for game in games] == ["7:2", ""]
    assert games[0].snapshot == games[1].snapshot


def test_a_grown_up_picks_a_set_for_their_seat_and_keeps_it():
    game = f.playing(ann := f.account(), "easy")
    assert "/cards/" in choose(game, ann, style="counting").text
    choose(game, ann, card_set="tenths")
    ann = User.objects.get(pk=ann.pk)
    for each in (game, hosting.play_now(ann)):
        assert each.seats.values_list("style", "card_set").get(user=ann) == ("counting", "tenths")
    assert hosting.start_lesson(ann).seats.get(user=ann).card_set == "numerals"


def test_the_style_dots_is_that_set_on_blank_backs():
    game = f.playing(ann := f.account(), "easy")
    choose(game, ann, style="dots", card_set="numerals")
    assert game.seats.values_list("style", "card_set").get(user=ann) == ("blank", "dots")
    assert f.client_of(ann).get("/accounts/data.json").json()["account"]["style"] == "dots"


@pytest.mark.parametrize("key", ["times-11", "own-1", "own-x", "\0", "x" * 99, ""])
def test_an_unknown_set_changes_nothing(key):
    game = f.playing(ann := f.account(), "easy")
    assert re.search("not a choice|not on offer", choose(game, ann, card_set=key).text)
    assert game.seats.get(user=ann).card_set == "numerals"


def test_trying_a_set_leaves_ones_own_way_to_play_alone():
    ann = f.account()
    assert "Spot 56" in f.client_of(ann).post("/card-sets/times-7/", follow=True).text
    assert User.objects.values_list("style", "card_set").get() == ("guided", "numerals")
