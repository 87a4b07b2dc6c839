import json
import re

import pytest

from games.tables.queries import lobby
from games.tables.services import waiting_room
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def listed(client, query=""):
    return re.findall(r'<li id="(own|open|watch)-(\w+)"', client.get(f"/lobby/{query}").text)


def test_my_games_come_first_with_my_turn_at_the_top():
    me = f.account()
    mine_to_move = f.playing(me, "easy")
    theirs_to_move = f.playing(me, f.account(), first=1)
    f.finished(me, "easy")
    waiting = f.waiting(f.account(), is_public=True)
    running = f.playing(f.account(), "easy", is_public=True)
    client = f.client_of(me)
    assert listed(client) == [
        ("own", mine_to_move.code),
        ("own", theirs_to_move.code),
        ("open", waiting.code),
        ("watch", running.code),
    ]
    for path in ("/lobby/", "/"):
        html = client.get(path).text
        assert (html.count("Your turn"), html.count(">Resume<")) == (1, 2)


def test_private_full_and_deserted_tables_are_not_listed(client):
    f.waiting(f.account())
    f.playing(f.account(), "easy")
    f.waiting(f.account(), "easy", is_public=True, max_seats=2)
    f.waiting(f.account(), "easy", "easy", "easy", is_public=True, edition="bicycle")
    f.waiting(f.account(), is_public=True).seats.update(is_away=True)
    assert listed(client) == []
    assert "nobody is waiting" in client.get("/lobby/").text


def test_strangers_see_no_typed_name(client):
    game = f.waiting(f.account(), is_public=True)
    waiting_room.join(game.code, f.guest(), "Grandma")
    assert "Grandma" not in client.get("/lobby/").text + client.get(game.get_absolute_url()).text


def test_a_list_is_plain_values_with_no_way_to_a_card():
    me = f.account()
    game = f.playing(me, "easy")
    [table] = lobby.own_tables(me)
    plain = json.dumps(table)
    assert game.code in plain
    assert game.read_state().seed not in plain


def test_a_list_names_a_tables_rules_and_the_filters_keep_plain_lengths(client):
    f.waiting(f.account(), is_public=True, edition="bicycle", length="match", starting_size=8)
    html = client.get("/lobby/").text
    assert "Bicycle · Extended Play · 8 spots each" in html
    assert (html.count("Extended Play"), html.count("Full match")) == (1, 2)


def test_filters_and_pages(client):
    plain = [f.waiting(f.account(), is_public=True) for _ in range(11)]
    special = f.waiting(
        f.account(), is_public=True, is_rated=True, edition="bicycle", length="short"
    )
    for query in ("?edition=bicycle", "?length=short", "?stakes=rated"):
        assert listed(client, query) == [("open", special.code)]
    assert "?stakes=casual&amp;open=2" in client.get("/lobby/?stakes=casual").text
    assert listed(client, "?stakes=casual&open=2") == [("open", plain[-1].code)]
    assert listed(client, "?edition=%00&open=x") == listed(client)


def test_the_number_of_queries_does_not_grow_with_the_lists(django_assert_num_queries):
    me = f.account()
    for _ in range(4):
        f.waiting(me, f.guest(), is_public=True)
        f.playing(me, f.guest(), "easy", is_public=True)
    client = f.client_of(me)
    with django_assert_num_queries(9):
        client.get("/lobby/")


def test_an_impossible_quick_match_is_explained(client):
    reply = client.post("/quick/", {"edition": "bicycle", "seats": "6"})
    assert (reply.status_code, "Bicycle is for 2 to 4" in reply.text) == (422, True)
