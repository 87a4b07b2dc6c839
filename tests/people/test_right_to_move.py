"""A socket holds the login that it was opened with, and offers it with every move."""

import pytest
from django.test import Client

from games.people.queries.sessions import login_by_cookie
from games.people.services import accounts, moderation
from games.tables.services.moves import LoggedOut, submit_move
from games.tools.errors import NotAllowed
from tests.people.helpers import NEW_PASSWORD
from tests.support.factories import PASSWORD, account, best_move, client_of, fresh, playing

pytestmark = pytest.mark.django_db


def move(game, login):
    game = fresh(game)
    submit_move(game.code, login, best_move(game.read_state().view), game.version)


def log_out(user, client):
    client.post("/accounts/logout/")


def change_password_here(user, client):
    data = {"current_password": PASSWORD, "password": NEW_PASSWORD}
    client.post("/accounts/settings/password/", data)


def change_password_elsewhere(user, client):
    change_password_here(user, client_of(user))


def reset_password(user, client):
    Client().post(moderation.reset_link_path(user), {"password": NEW_PASSWORD})


def ban(user, client):
    moderation.ban(user)


@pytest.fixture
def seated(django_capture_on_commit_callbacks):
    user = account()
    game, client = playing(user, account(), account()), client_of(user)
    login = login_by_cookie(client.session.session_key)
    with django_capture_on_commit_callbacks(execute=True):  # so the game is remembered
        move(game, login)
    return user, client, game, login


@pytest.mark.parametrize(
    "event", [log_out, change_password_here, change_password_elsewhere, reset_password, ban]
)
def test_it_ends_with(seated, event):
    user, client, game, login = seated
    event(user, client)
    with pytest.raises(LoggedOut):
        move(game, login)
    assert fresh(game).version == 1


def test_it_ends_with_the_account(seated):
    user, _, game, login = seated
    accounts.delete_account(user)
    with pytest.raises(NotAllowed):
        move(game, login)


def test_it_outlasts_a_new_name_and_a_logout_on_another_device(seated):
    user, _, game, login = seated
    accounts.change_name(user, "Adèle")
    log_out(user, client_of(user))
    move(game, login)
    assert fresh(game).version == 2
