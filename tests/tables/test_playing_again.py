"""The home page's "Play again", and the choices that a new table starts from."""

from games.accounts.models import User
from games.models import Game, Kind, Status
from games.tables.queries.table import load_table
from games.tables.services import hosting, quick_match, waiting_room
from tests.support import factories as f
from tests.support.forms import form_on


def again(user):
    client = f.client_of(user)
    address = client.post("/again/", form_on(client, "/", "/again/")).url
    return Game.objects.get(code=address.split("/")[2])


def test_a_first_visit_has_none_of_it(db, client):
    for page in (client.get("/").text, f.client_of(f.account()).get("/").text):
        assert "No account needed" in page
        assert "Play again" not in page


def test_against_computers_it_deals_the_same_game_at_once_and_keeps_the_tally(db):
    ann = f.account()
    old = f.finished(ann, "easy", "sharp", wild="J Q", starting_size=4)
    game = again(ann)
    assert (game.status, game.options) == (Status.PLAYING, old.options)
    bots = [list(each.seats.values_list("bot", "bot_level")) for each in (game, old)]
    assert bots[0] == bots[1]
    assert [player.wins for player in load_table(game.code).players] == [1, 0, 0]
    f.play(game)
    assert sum(player.wins for player in load_table(again(ann).code).players) == 2


def test_friends_are_invited(db):
    ann, bob = f.account("Ann"), f.guest()
    f.finished(ann, bob).seats.update(is_away=True)
    game = again(ann)
    assert game.status == Status.WAITING
    assert f"/t/{game.code}/decline/" in f.client_of(bob).get("/").text
    assert again(bob) == game
    assert f.fresh(game).status == Status.PLAYING


def test_strangers_are_not(db):
    ann, stan = f.account(), f.account()
    f.finished(ann, stan, "easy", is_public=True)
    game = again(ann)
    assert game.is_public
    assert list(game.seats.values_list("user", "bot_level")) == [(ann.pk, ""), (None, "easy")]

    bea, cy = f.account(), f.account()
    quick_match.quick_match(bea, "bicycle")
    f.play(quick_match.quick_match(cy, "bicycle"))
    game = again(bea)
    assert (game.kind, game.edition, game.seats.count()) == (Kind.QUICK, "bicycle", 1)


def test_a_child_gets_todays_head_start_unless_another_host_gave_one(db):
    parent, grandma = f.account(), f.guest()
    mia = f.child(parent, head_start=3)
    f.play(hosting.play_now(mia))
    User.objects.filter(pk=mia.pk).update(head_start=6)
    assert f.view_of(f.play(again(mia))).options.spots == (6, 10)

    for host, spots in ((grandma, 2), (parent, 5)):
        game = f.waiting(host, mia)
        seat = game.seats.get(user=mia)
        waiting_room.adjust(game.code, host, seat.pk, head_start=spots, starts=False, level="")
        f.play(f.start(game))
        assert again(mia).seats.get(user=mia).head_start == spots
        assert User.objects.get(pk=mia.pk).head_start == (5 if host == parent else 6)


def test_a_new_table_starts_from_the_last_choices(db):
    ann = f.account()
    choices = {"edition": "bicycle", "length": "short", "is_public": True, "is_rated": True}
    hosting.configure(f.waiting(ann).code, ann, choices)
    hosting.play_now(ann)
    client = f.client_of(ann)
    client.post("/friends/", form_on(client, "/", "/friends/"))
    usual = Game().options
    assert Game.objects.latest("pk").options == usual | {"edition": "bicycle", "length": "short"}


def test_with_no_game_of_ones_own_it_is_refused(db):
    others = f.finished(f.account(), "easy")
    reply = f.client_of(f.account()).post("/again/", {"game": others.code})
    assert (reply.status_code, Game.objects.count()) == (409, 1)
