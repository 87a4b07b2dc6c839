"""The book, and what a tap on a prize changes."""

import re

import pytest
from django.urls import reverse

from games.accounts.models import User
from games.prizes.catalogue import PRIZES, STICKERS
from tests.prizes.earners import solve, use
from tests.support import factories as f
from tests.trail.support import having_won

pytestmark = pytest.mark.django_db
PAGE = "/prizes/"


def buttons(html):
    """Whether each prize that is on offer is in use."""
    found = re.findall(r'name="prize"\s+value="([\w-]+)"\s+aria-pressed="(\w+)"', html)
    return {key: pressed == "true" for key, pressed in found}


def test_a_visitor_sees_how_every_prize_is_earned_and_stays_a_visitor(client):
    html = client.get(PAGE).text
    assert all(str(STICKERS[key].task) in html for key in PRIZES)
    assert buttons(html) == {}
    assert client.post(reverse("prizes:use"), {"prize": "waves"}).status_code == 403
    assert not User.objects.exists()


def test_the_page_offers_what_is_earned_and_marks_what_is_in_use():
    user = having_won(f.guest(), 1, 2)
    solve(user, 0, (5, 7))
    assert use(user, "waves").url == PAGE
    html = f.client_of(user).get(PAGE).text
    assert buttons(html) == {
        **{"usual-back": False, "waves": True, "jigsaw": False},
        **{"usual-face": True, "koala": False},
    }
    assert "3 stickers of 40" in html
    assert "2 of 10" in html


@pytest.mark.parametrize(
    ("key", "status"), [("royal", 403), ("tiger", 403), ("fox", 422), ("", 422), ("<b>\0", 422)]
)
def test_anything_else_is_refused(key, status):
    user = having_won(f.account(avatar="pig"), 1, 2)
    assert use(user, key).status_code == status
    assert (user.card_back, user.avatar) == ("", "pig")


def test_a_tap_leads_back_only_to_this_site():
    user = having_won(f.guest(), 1)
    assert use(user, "waves", next="/daily/").url == "/daily/"
    assert use(user, "waves", next="//example.org/").url == PAGE


def test_everyone_at_a_table_sees_a_back_on_its_owners_spots_at_once():
    owner, rival = having_won(f.guest(), 1), f.guest()
    game = f.playing(owner, rival)
    use(owner, "waves")
    assert f.fresh(game).revision > game.revision
    html = f.client_of(rival).get(game.get_absolute_url()).text
    assert re.findall(r'id="(seat\d)"\s+data-back="(\w+)"', html) == [("seat0", "waves")]
    use(owner, "usual-back")
    assert "data-back" not in f.client_of(rival).get(game.get_absolute_url()).text
