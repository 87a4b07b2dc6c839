import html
import re

import pytest

from games import rules
from games.models import Move
from games.tables.display.cards import face
from games.tables.queries.records import record_of
from games.tables.services import absence
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return f.finished(f.account("Ann"), "easy", length="short")


def spots(page, seat):
    return re.findall(f'id="s{seat}-\\d+"[^>]* aria-label="Spot \\d+: ([^"]+)"', page)


def first_deal(game):
    return rules.new_game(f.view_of(game).options, game.read_state().seed, game.first)


def test_the_replay_shows_what_lay_face_down_only_when_asked(client, game):
    url = f"/t/{game.code}/replay/"
    assert spots(client.get(url).text, 1) == ["face down"] * 5
    cards = first_deal(game).face_down[1]
    assert spots(client.get(f"{url}?reveal=on").text, 1) == [
        f"face down, hiding {face(card, is_wild=card[0] == 'J').name}" for card in cards
    ]


@pytest.mark.parametrize(("asked", "shown"), [("7", 7), ("-3", 0), ("x", 0), ("9" * 40, None)])
def test_a_link_leads_to_a_move(client, game, asked, shown):
    page = client.get(f"/t/{game.code}/replay/?move={asked}").text
    assert f'data-version="{game.version if shown is None else shown}"' in page
    assert 'name="move" value="draw"' not in page


def test_every_hand_can_be_jumped_to(client, game):
    url = f"/t/{game.code}/replay/"
    deals = re.findall(r'<option value="(\d+)"', client.get(url).text)
    assert len(deals) == f.view_of(game).hand
    assert "Hand 3 · Jacks wild" in client.get(f"{url}?move=0&deal={deals[2]}&jump=").text


def test_a_game_given_up_has_a_record_with_no_winner(client):
    ann = f.account()
    game = f.playing_until(f.is_mid_chain, ann, "easy")
    absence.resign(game.code, ann)
    record = client.get(f"/t/{game.code}/record.json").json()
    assert (rules.check_record(record).view.winner, record["ending"]) == (None, "given_up")
    assert client.get(f"/t/{game.code}/replay/?move=999").status_code == 200


def test_the_fairness_page_has_a_check_that_really_runs(client, game, capsys):
    page = client.get(f"/t/{game.code}/fair/").text
    assert "No card was changed" in page
    exec(html.unescape(re.findall("<pre.*?>(.*?)</pre>", page, re.DOTALL)[1]), {})
    deal = first_deal(game)
    assert capsys.readouterr().out.split() == [
        game.seed_hash,
        *sum(deal.face_down, ()),
        *deal.stock,
    ]


@pytest.mark.parametrize("tampering", ["seed", "move"])
def test_the_fairness_page_notices_tampering(client, game, tampering):
    if tampering == "seed":
        game.write_state(game.read_state()._replace(seed="1" * 64))
        game.save()
    else:
        Move.objects.filter(number=len(record_of(game)["moves"])).delete()
    page = client.get(f"/t/{game.code}/fair/").text
    assert "does not check out" in page
    assert "No card was changed" not in page
