"""A person's own bests."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from games import rules
from games.models import Game
from games.results.records import bests_of
from games.results.services.ledger import void_result
from games.tables.queries.records import record_of
from games.tables.services import absence
from tests.support import factories as f
from tests.trail.support import played

pytestmark = pytest.mark.django_db


def views_of(game):
    record = rules.Record.from_json(record_of(game))
    history = rules.positions(record.options, record.seed, record.first, record.moves)
    return [state.view for state, _events in history]


def records(viewer, address="/me/"):
    """By name: the figure, the game's views, and the first and last moves of its moment."""
    page, found = f.client_of(viewer).get(address, follow=True).text, {}
    for link, name, figure in re.findall(
        r'href="([^"]+)">\s*<span>([\w ]+)</span>\s*<span><b>(\d+)', page
    ):
        url = urlsplit(unescape(link))
        assert f.client_of(viewer).get(unescape(link)).status_code == 200
        query = {key: int(value) for key, [value] in parse_qs(url.query).items()}
        views = views_of(Game.objects.get(code=url.path.split("/")[2]))
        found[name] = int(figure), views, query["move"], query.get("until", query["move"])
    return found


@pytest.mark.parametrize("make", [f.account, f.guest, lambda: f.child(f.account())])
def test_each_best_is_the_best_and_its_link_shows_it(make):
    me = make()
    games = [views_of(f.play(f.playing(me, "easy", deal=deal))) for deal in range(12)]
    won = [views for views in games if views[-1].winner == 0]
    found = records(me)

    figure, views, move, until = found["Longest chain"]
    assert figure == max(each[-1].longest_chains[0] for each in games) == until - move + 1
    assert (views[move - 1].turn, views[move - 1].chain, views[until].longest_chains[0]) == (
        0,
        0,
        figure,
    )

    figure, views, move, until = found["Quickest hand"]
    assert figure == min((each[-1].turns + 1) // 2 for each in won) == (views[-1].turns + 1) // 2
    assert (move, views[until].winner) == (0, 0)

    def behind(view):
        return view.layouts[0].count(None) - view.layouts[1].count(None)

    figure, views, move, until = found["Biggest comeback"]
    assert figure == max(behind(view) for each in won for view in each) == behind(views[move])

    marks = "".join("W" if each[-1].winner == 0 else " " for each in games)
    figure, views, move, until = found["Best run"]
    assert views[move].winner == 0
    assert figure == max(map(len, marks.split()))
    assert games.index(views) == marks.index("W" * figure) + figure - 1

    page = f.client_of(me).get("/me/", follow=True).text
    assert (page.count("<rect"), len(re.findall('rx="3"\\s+class="won"', page))) == (12, len(won))


def test_only_they_and_their_parent_see_them(client):
    parent = f.account("Petra")
    mia = f.child(parent)
    game = f.finished(mia, parent)
    assert "Longest chain" in records(parent, f"/household/{mia.pk}/")
    for other in (client, f.client_of(f.account())):
        assert game.code not in other.get("/u/Petra/").text


def test_a_loss_or_leaving_ends_a_run_and_the_trail_or_a_void_does_not():
    ann = f.account()
    f.finished(ann, "easy")
    played(ann, winner=1)
    played(ann)
    void_result(f.finished(f.guest(), ann))
    f.finished(ann, "easy")
    assert bests_of(ann.pk).run == 2
    absence.resign(f.play(f.playing(ann, "easy"), lambda view: view.turns > 2).code, ann)
    f.finished(ann, "easy")
    assert bests_of(ann.pk).run == 2


def test_a_small_layout_is_no_quick_hand_and_the_computers_chain_is_nobodys():
    ann = f.account()
    played(ann)
    assert bests_of(ann.pk).turns_to_win == 0
    bob = f.account()
    game = f.playing(bob, f.guest(), f.guest())
    absence.hand_to_bot(game.code, None, game.seats.get(index=0).pk)
    assert f.play(game).results.get(user=bob).longest_chain
    assert bests_of(bob.pk).chain == 0
