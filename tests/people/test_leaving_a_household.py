"""A child's download, deletion and account, and admin's dealings with a household."""

import pytest

from games.accounts.models import User
from games.models import Block, Result, Seat, Status
from games.people.queries.acquaintance import kept_apart_from
from games.people.queries.household import NotYourChild
from games.people.services import household
from games.tables.services import waiting_room
from tests.admin import support as admin
from tests.people.helpers import NEW_PASSWORD, log_in, logged_in_id, pass_gate
from tests.people.test_child_devices import device_of
from tests.security.world import stored_rows
from tests.support import factories as f

pytestmark = pytest.mark.django_db
NAME = "Mia Quixote"


@pytest.fixture
def parent():
    return f.account("Petra")


@pytest.fixture
def child(parent):
    return f.child(parent, NAME)


def shared_table(child, *others):
    game = f.waiting(child.guardian, *others, length="hand")
    waiting_room.seat_relative(game.code, child.guardian, child.pk)
    return f.fresh(game)


def make_account(client, child, name="Mia", password=NEW_PASSWORD):
    return client.post(f"/household/{child.pk}/account/", {"username": name, "password": password})


def test_a_guardians_download_holds_each_childs(parent, child):
    game, client = f.finished(child, "easy", length="hand"), f.client_of(parent)
    device = device_of(child)
    Block.objects.create(user=parent, blocked=f.account("Stan"))
    alone, whole = client.get(f"/household/{child.pk}/data.json"), client.get("/accounts/data.json")
    for data in (alone.json(), *whole.json()["children"]):
        assert (data["format"], data["account"]["nickname"]) == ("trash-account/1", NAME)
        assert data["account"]["preferences"]["speech"]
        assert ([r["game"] for r in data["results"]], len(data["devices"])) == ([game.code], 1)
    assert (whole.json()["blocks"], len(whole.json()["children"])) == ([{"name": "Stan"}], 1)
    assert device.session.session_key not in whole.text


def test_deleting_a_child_leaves_other_peoples_games_whole(parent, child):
    over = f.play(f.start(shared_table(child)))
    running, waiting = f.start(shared_table(child, f.guest())), shared_table(child)
    client, address = f.client_of(parent), f"/household/{child.pk}/delete/"
    assert "not your password" in client.post(address, {"current_password": "no"}).text
    assert parent.children.exists()
    client.post(address, {"current_password": f.PASSWORD})
    assert NAME not in str(stored_rows())
    assert not Seat.objects.filter(user=None, device__isnull=False).exists()
    assert (f.fresh(running).status, waiting.seats.count()) == (Status.PLAYING, 1)
    assert Result.objects.filter(game=over).count() == 2
    assert "Former player" in client.get(f"/t/{over.code}/replay/").text


def test_deleting_a_guardian_deletes_the_children_and_says_so(parent, child):
    grandma = f.guest()
    game, waiting = f.start(shared_table(child, grandma)), f.waiting(grandma, child)
    client, device = f.client_of(parent), device_of(child)
    assert NAME in client.get("/accounts/delete/").text
    client.post("/accounts/delete/", {"current_password": f.PASSWORD})
    assert list(User.objects.all()) == [grandma]
    assert NAME not in str(stored_rows())
    assert (f.fresh(game).status, waiting.seats.count()) == (Status.FINISHED, 1)
    assert device.get("/me/").url.startswith("/grown-ups/")


def test_a_child_becomes_an_account_with_everything(parent, child, client):
    won, running = f.finished(child, "easy", length="hand"), f.start(shared_table(child))
    User.objects.filter(pk=child.pk).update(head_start=3)
    parents, device, tablet = f.client_of(parent), device_of(child), f.client_of(f.chosen(child))
    make_account(parents, child)
    child.refresh_from_db()
    assert (child.guardian, child.nickname, child.head_start) == (None, "", 0)
    assert not running.seats.get(user=child).is_moved_by(parent)
    assert set(child.standings.values_list("is_listed", flat=True)) == {True}
    assert tablet.get("/").url == "/grown-ups/"
    pass_gate(tablet)
    people = [b.get("/accounts/settings/").context["user"] for b in (parents, tablet, device)]
    assert people == [parent, parent, child]
    assert won.code in device.get("/u/Mia/").text
    assert won.code not in client.get("/u/Mia/").text
    log_in(client, "mia", NEW_PASSWORD)
    assert logged_in_id(client) == child.pk
    assert parents.get(f"/household/{child.pk}/").status_code == 404


@pytest.mark.parametrize("wrong", [{"name": "petra"}, {"name": "admin"}, {"password": "1234"}])
def test_the_account_follows_the_rules_for_signing_up(parent, child, wrong):
    assert "errorlist" in make_account(f.client_of(parent), child, **wrong).text
    assert parent.children.get().nickname == NAME


def test_blocks_outlast_the_move(parent, child):
    pest, weary = f.account(), f.account()
    Block.objects.bulk_create([Block(user=parent, blocked=pest), Block(user=weary, blocked=parent)])
    account = household.make_account(child, "Mia", NEW_PASSWORD)
    assert kept_apart_from(account) == {pest.pk, weary.pk}


def test_a_late_request_cannot_touch_the_new_account(child):
    household.make_account(child, "Mia", NEW_PASSWORD)
    with pytest.raises(NotYourChild):
        household.delete_child(child)
    with pytest.raises(NotYourChild):
        household.make_account(child, "Other", f.PASSWORD)
    assert User.objects.get(pk=child.pk).check_password(NEW_PASSWORD)


def test_admin_sees_a_household_by_generated_names_and_can_delete_it(parent, child):
    root = f.client_of(f.account("Root", is_staff=True, is_superuser=True))
    assert admin.page(parent) in root.get(admin.page(child)).text
    for address in (admin.USERS, admin.page(parent), admin.page(child)):
        assert child.guest_name in (page := root.get(address).text)
        assert NAME not in page
    assert admin.listed(root, admin.USERS, kind="child") == [child]
    assert admin.listed(root, admin.USERS, q="Quixote") == []
    for operation in ("reset-link", "make-moderator"):
        assert "A child" in admin.confirm(root, operation, child).text
    admin.confirm(root, "delete", parent)
    assert [user.username for user in User.objects.all()] == ["Root"]
