"""Cached pieces are shared between viewers, and must never carry one's language to another."""

import re

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from games.tables.display import cards, screen
from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer
from games.tables.queries.table import load_table
from tests.support import factories as f

pytestmark = pytest.mark.django_db

SHOUTED = "qaa"  # a code that is kept for private use


def shout(message):
    words = message.rpartition("\x04")[2]  # without its context
    return re.sub(r"(%\(\w+\)s|<.*?>)|[a-z]+", lambda found: found[1] or found[0].upper(), words)


@pytest.fixture(autouse=True)
def a_language_in_capitals(monkeypatch):
    catalogue = trans_real.translation(SHOUTED)
    monkeypatch.setattr(catalogue, "gettext", shout)
    monkeypatch.setattr(catalogue, "ngettext", lambda one, more, n: shout(one if n == 1 else more))


def whole(table, user, language):
    viewer = Viewer(user and user.pk, False, "http://test", language=language)
    with translation.override(language):
        return Screen.of(table, viewer).update_from(None)


def small_words(html):
    """Those that are read or heard, apart from names and codes."""
    html = re.sub(r'<(bdi|code|span|button)[^>]* translate="no".*?</\1>', "", html)
    labels = re.findall('aria-label="(.*?)"', html)
    text = " ".join([re.sub("<.*?>|&.*?;", " ", html), *labels])
    return set(re.findall(r"\b[a-z]{2,}\b", text))


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_two_languages_at_one_table_never_mix(edition):
    people = f.account("ANN"), f.guest()
    game = f.playing(*people, edition=edition, length="short", spots=2)
    while True:
        table = load_table(game.code)
        for user in (people[0], None):
            english = whole(table, user, "en")
            assert small_words(whole(table, user, SHOUTED)) == set()
            assert "face" in small_words(english) or game.is_over
            assert whole(table, user, "en") == english
        if game.is_over:
            break
        view = f.view_of(game)
        game = f.play(game, lambda now, view=view: now != view)


def test_no_data_attribute_changes_with_the_language():
    ann = f.account()
    game = f.playing_until(lambda view: view.turn == 0 and view.discard, ann, f.guest())
    english, shouted = (
        re.findall(r'data-[\w-]+="[^"]*"', whole(load_table(game.code), ann, language))
        for language in ("en", SHOUTED)
    )
    assert english
    assert english == shouted


def test_a_guests_name_is_in_the_readers_language_at_the_table_and_in_a_reaction():
    guest = f.guest()
    game = f.playing(f.account(), guest)
    name = f'<bdi translate="no">{guest.guest_name.upper()}</bdi>'
    assert name in whole(load_table(game.code), None, SHOUTED)
    with translation.override(SHOUTED):
        assert f"{name}: HELLO!" in screen.reaction(load_table(game.code), 1, "wave")


def test_a_reaction_from_a_seat_that_has_gone_shows_nothing():
    assert screen.reaction(load_table(f.waiting(f.account()).code), 1, "wave") == ""


def test_a_special_card_has_translated_words_and_a_court_card_keeps_its_letter():
    assert cards.face("END").text == "End Turn"
    with translation.override(SHOUTED):
        assert cards.face("END").text == "END TURN"
        assert cards.face("QH")[1:3] == ("Q", "QUEEN OF HEARTS")
