"""What moderators do stays done, and stays on record."""

import io
import re
from html import unescape
from unittest import mock

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.test import Client

from games.accounts.models import User
from games.people.services import accounts, moderation, staff
from games.tables.queries.table import load_table
from games.tables.services import hosting, waiting_room
from games.tables.services.moves import LoggedOut, submit_move
from games.tools.codes import spaced
from games.tools.errors import BadInput
from tests.admin.support import LOG, USERS, confirm, listed, moderator, page, report, select, told
from tests.people.helpers import log_in, logged_in_id, sign_up
from tests.support import factories as f
from tests.support.forms import without_tokens

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("by_themselves", [True, False])
def test_the_log_outlives_its_authors(admin, by_themselves):
    maud = moderator("Maud")
    client = f.client_of(maud)
    confirm(client, "ban", f.account("Rude"))
    staff.dismiss_moderator(maud)
    if by_themselves:
        client.post("/accounts/delete/", {"current_password": f.PASSWORD})
    else:
        confirm(admin, "delete", maud)
    assert LogEntry.objects.get(object_repr="Rude").change_message == "Banned."
    shown = admin.get(LOG).text
    assert (f"Former staff #{maud.pk}" in shown, "Maud" in shown) == (True, False)
    assert sorted(map(str, listed(admin, USERS))) == ["Root", "Rude"]


def test_a_removed_name_stays_removed_for_everyone(mod):
    player = f.account("Rude Name")
    confirm(mod, "rename", report(player), name="Nia")
    player.refresh_from_db()
    for spelling in ("Rude Name", "rude_name", "RudeName."):
        with pytest.raises(BadInput, match="removed that name"):
            accounts.change_name(player, spelling)
    accounts.delete_account(player)
    assert "removed that name" in sign_up(Client(), "Rude Name").text


def test_a_reported_name_is_removed_even_if_it_was_dropped_in_time(mod):
    player = f.account("Rude Name")
    complaint = report(player)
    accounts.change_name(player, "Nice Name")
    confirm(mod, "rename", complaint, name="Nia")
    with pytest.raises(BadInput, match="removed that name"):
        accounts.change_name(player, "Rude Name")


@pytest.mark.parametrize("remedy", ["rename", "ban"])
def test_every_name_in_the_reports_that_are_settled_is_removed(mod, remedy):
    player = f.account("Rude One")
    for name in ("Rude Two", "Rude Three", "Nice Name"):
        complaint = report(player)
        accounts.change_name(player, name)
    confirm(mod, remedy, complaint, name="Nia")
    for name in ("Rude One", "Rude Two", "Rude Three"):
        assert "removed that name" in sign_up(Client(), name).text


def test_a_ban_from_a_report_names_the_person_and_spares_whoever_has_their_old_name(mod):
    complaint = report(player := f.account("Sam"))
    accounts.change_name(player, "Nia")
    sam = f.account("Sam")
    for asking in (mod.get(page(complaint, "ban")), select(mod, "ban", complaint)):
        assert ("<bdi>Nia</bdi>" in asking.text, "<bdi>Sam</bdi>" in asking.text) == (True, False)
    assert told(confirm(mod, "ban", complaint)) == "Nia: Banned. Settled."
    for name in ("Samuel", "Sam"):
        accounts.change_name(sam, name)
    assert User.objects.get(username="Sam").is_active


def test_an_admin_can_give_a_removed_name_back():
    player = f.account("Sam")
    for name in ("Nia", "Sam"):
        moderation.rename(player, name)
    accounts.change_name(player, "Samuel")
    accounts.change_name(player, "Sam")
    assert player.username == "Sam"


@pytest.mark.parametrize("name", ["Rude", " rUDE ", "Rude."])
def test_the_same_name_is_no_rename(mod, name):
    complaint = report(f.account("Rude"))
    assert "name that they have now" in confirm(mod, "rename", complaint, name=name).text
    complaint.refresh_from_db()
    assert complaint.settled_at is None


def test_a_renamed_player_is_told_whether_logged_in_or_not():
    player = f.account("Rude")
    client = f.client_of(player)
    moderation.rename(player, "Nia")
    assert "An admin has changed your name" in client.get("/lobby/").text
    assert 'changed your name to <bdi translate="no">Nia<' in log_in(Client(), "rude").text
    assert "Nia" not in without_tokens(log_in(Client(), "rude", "a wrong password").text)
    assert client.post("/accounts/settings/name/accept/", {"next": "/rules/"}).url == "/rules/"
    assert "An admin has changed" not in client.get("/lobby/").text


def test_a_banned_name_shows_nowhere_but_in_admin(admin):
    rude, guest, ann = f.account("Rudeness"), f.guest(), f.account("Ann")
    private = f.waiting(ann, rude)
    waiting_room.join(private.code, guest, "Crudeness")
    games = [f.play(f.start(private)), f.finished(rude, ann, is_public=True)]
    games.append(f.playing(ann, rude, f.account(), is_public=True))
    revision = load_table(games[0].code).revision
    for user in (rude, guest):
        moderation.ban(user)
    paths = ["/", "/lobby/", "/leaderboard/", "/u/Ann/"]
    paths += [
        f"/t/{g.code}/{end}" for g in games for end in ("", "replay/", "fair/", "record.json")
    ]
    for path in paths:
        assert "udeness" not in f.client_of(ann).get(path, follow=True).text, path
    assert "Removed player" in f.client_of(ann).get("/u/Ann/").text
    assert load_table(games[0].code).revision > revision  # so that open pages are drawn again
    assert "Rudeness" in admin.get(page(games[0])).text
    accounts.delete_account(rude)
    assert "removed that name" in sign_up(Client(), "Rudeness").text


def test_lifting_a_ban_brings_back_no_session_socket_or_reset_link():
    ann = f.account("Ann")
    client, socket = f.client_of(ann), f.login(ann)
    link = moderation.reset_link_path(ann)
    moderation.ban(ann)
    assert "An admin has banned you" in client.get("/").text
    moderation.unban(ann)
    assert not client.get("/").context["user"].is_authenticated
    assert client.get(link).status_code == 410
    with pytest.raises(LoggedOut):
        submit_move(f.playing(ann, "easy").code, socket, "draw", "0")
    log_in(client, "Ann")
    assert (client.get("/").context["user"], logged_in_id(client)) == (ann, ann.pk)


def test_each_figure_on_the_index_is_the_length_of_the_list_that_it_links_to(admin):
    ann = f.account()
    games = [f.playing(ann, "easy"), f.finished(ann, "easy")]
    f.waiting(ann)
    hosting.start_lesson(ann)
    index = admin.get("/admin/").text
    for label, count in (("Games today", 2), ("Live games", 1)):
        link = re.search(f'href="([^"]*)"><b>{count}</b> {label}', index)[1]
        assert len(admin.get(unescape(link)).context["cl"].result_list) == count
    assert ">None<" not in admin.get(page(games[0])).text
    confirm(admin, "abort", games[0])
    assert len(listed(admin, LOG, q=spaced(games[0].code).lower())) == 1


def test_createsuperuser_refuses_a_name_before_asking_for_more():
    asked, errors = [], io.StringIO()
    names = iter(["Gizmo", "Olive"])

    def answer(question):
        asked.append(question.split()[0])
        return next(names) if question.startswith("Name") else ""

    terminal = mock.Mock(isatty=lambda: True)
    with (
        mock.patch("builtins.input", answer),
        mock.patch("getpass.getpass", return_value=f.PASSWORD),
    ):
        call_command("createsuperuser", stdin=terminal, stdout=io.StringIO(), stderr=errors)
        with pytest.raises(CommandError, match="computer players"):
            call_command("createsuperuser", username="Gizmo", stdin=terminal)
    assert [word[:4] for word in asked] == ["Name", "Name", "Emai"]
    assert ("computer players" in errors.getvalue(), User.objects.get().username) == (True, "Olive")
