import re

import pytest
from django.test import Client

from games.accounts.models import User
from games.clubs.services.membership import create_club, join_club
from games.models import Club, Report, Status
from games.tables.queries.table import load_table
from tests.admin.support import USERS, confirm, listed, logged, page, report, select, told
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.support.factories import PASSWORD, account, client_of, fresh, guest, play, playing


@pytest.fixture
def ann(db):
    return account("Ann", email="ann@example.com")


def test_ban_and_unban(mod, ann):
    ended(ann, account())
    game, her_browser = playing(ann, account()), client_of(ann)
    confirm(mod, "ban", ann)
    assert (fresh(game).status, standing(ann).is_listed) == (Status.FINISHED, False)
    assert not her_browser.get("/").context["user"].is_authenticated
    assert "Already banned" in told(confirm(mod, "ban", ann))
    select(mod, "unban", ann, post="yes")
    assert standing(ann).is_listed
    assert logged() == [("Maud", "Ann", "Banned."), ("Maud", "Ann", "Unbanned.")]


@pytest.mark.parametrize("typed", ["maud", "", "a\0b", "<script>", "x" * 500, "admin"])
def test_a_bad_new_name_is_explained_in_place(mod, ann, typed):
    assert confirm(mod, "rename", ann, name=typed).context["form"].errors["name"]
    assert (User.objects.get(pk=ann.pk).username, logged()) == ("Ann", [])


def test_rename_shows_at_the_table(mod, ann):
    game = playing(ann, "easy")
    confirm(mod, "rename", ann, name="  Zoë ")
    table = load_table(game.code)
    assert (table.players[0].name, table.revision) == ("Zoë", game.revision + 1)
    assert logged() == [("Maud", "Zoë", "Renamed from Ann to Zoë.")]


def test_a_reset_link_works_and_is_kept_nowhere(admin, ann):
    assert "/accounts/reset/" not in admin.get(page(ann, "reset-link")).text
    response = confirm(admin, "reset-link", ann)
    assert "no-store" in response["Cache-Control"]
    link = re.search(r'id="reset-link">(http://testserver/[^<]+)', response.text)[1]
    Client().post(link, {"password": "a brand new phrase"})
    assert User.objects.get(pk=ann.pk).check_password("a brand new phrase")
    assert logged() == [("Root", "Ann", "Issued a reset link.")]


def test_a_guest_has_no_name_or_password_to_change(admin, mod):
    visitor = guest()
    assert "made up by the site" in told(confirm(mod, "rename", visitor, name="Tim"))
    assert "no password" in told(confirm(admin, "reset-link", visitor))
    assert [op.name for op, _ in mod.get(page(visitor)).context["offers"]] == ["ban"]


def test_deleting_people_leaves_games_clubs_and_boards_whole(admin, ann):
    ben, cat, dan = account("Ben"), account(), account()
    ended(ann, cat, is_rated=True)
    goes_on, ends = playing(ann, cat, dan), playing(ann, ben)
    join_club(create_club(ann, "Family"), cat)
    confirm(admin, "rename", ann, name="Annie")
    select(admin, "delete", ann, ben, post="yes")
    assert not User.objects.filter(pk__in=[ann.pk, ben.pk]).exists()
    assert load_table(goes_on.code).players[0].name == "Former player"
    assert (fresh(goes_on).status, fresh(ends).status) == (Status.PLAYING, Status.FINISHED)
    assert play(goes_on).status == Status.FINISHED
    assert Club.objects.get().memberships.get().user == cat
    assert logged() == [("Root", "Former player", "")] * 3
    assert_equals_a_rebuild()


@pytest.mark.parametrize("name", ["ban", "delete"])
def test_a_superuser_cannot_lock_themselves_out(admin, root, name):
    assert "yourself" in told(confirm(admin, name, root))
    assert admin.post(page(root), {}).status_code == 403
    assert Client().post("/admin/login/", {"username": "root ", "password": PASSWORD}).url


def test_deleting_a_club_keeps_its_members(admin, ann):
    confirm(admin, "delete", create_club(ann, "Family"))
    assert (Club.objects.count(), User.objects.filter(pk=ann.pk).count()) == (0, 1)


def test_search_finds_accounts_and_guests(admin, mod, ann):
    zoe, visitor = account("Zoë"), guest()
    assert listed(mod, USERS, q=" ZOE\u0308 ") == [zoe]
    assert listed(mod, USERS, q=visitor.guest_name.upper()) == [visitor]
    assert listed(admin, USERS, q="Ann@Example.com") == [ann]


def test_a_moderator_sees_no_email_address(admin, mod, ann):
    assert ann.email in admin.get(page(ann)).text
    assert ann.email not in mod.get(page(ann)).text
    assert listed(mod, USERS, q=ann.email) == []


def test_settling_closes_that_report_alone(mod, ann):
    first, second = report(ann), report(ann, account())
    confirm(mod, "settle", first)
    assert "Already settled" in told(confirm(mod, "settle", first))
    assert list(Report.objects.filter(settled_at=None)) == [second]
    assert "Settled by Maud" in mod.get(page(first)).text


@pytest.mark.parametrize(
    ("name", "after"), [("ban", ("Ann", False)), ("rename", ("Kind Name", True))]
)
def test_acting_on_a_report_settles_all_about_that_person(mod, ann, name, after):
    first, _, other = report(ann), report(ann, account()), report(account())
    confirm(mod, name, first, name="Kind Name")
    ann.refresh_from_db()
    assert (ann.username, ann.is_active) == after
    assert list(Report.objects.filter(settled_at=None)) == [other]
    assert len(logged()) == 3


def test_a_refused_name_leaves_the_report_open(mod, ann):
    confirm(mod, "rename", report(ann), name="Maud")
    assert (Report.objects.get().settled_at, logged()) == (None, [])
