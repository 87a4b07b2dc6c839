"""What follows the reader's language on the account pages, and what must not."""

import pytest
from django.utils import translation

from games.people.queries.export import my_data
from tests.people.helpers import log_in
from tests.results.support import ended
from tests.support.catalogue import speak_spanish
from tests.support.factories import account, client_of, guest

pytestmark = pytest.mark.django_db

SPANISH = {"Accept-Language": "es"}


@pytest.fixture(autouse=True)
def spanish(settings, tmp_path):
    speak_spanish(
        settings,
        tmp_path,
        {
            "%(adjective)s Fox": "Zorro %(adjective)s",
            "avatar\x04Fox": "Raposo",
            "Head start: not on the leaderboard": "Con ventaja",
            "Looking good, %(name)s!": "¡Qué bien, %(name)s!",
            "That name and password do not match. Try again.": "No coinciden.",
            "Type a password.": "Falta la clave.",
        },
    )


def test_the_download_is_the_same_in_every_language():
    me = guest()
    me.guest_name = "Brave Fox"
    game = ended(me, account(), has_head_start=True)
    english = my_data(me)
    with translation.override("es"):
        assert my_data(me) | {"exported_at": None} == english | {"exported_at": None}
        assert game.results.get(user=me).remark == "Con ventaja"
        assert me.shown_name.startswith("Zorro")
    assert english["results"][0]["remark"] == "Head start: not on the leaderboard"
    assert english["account"]["name"] == "Brave Fox"


def test_a_form_speaks_the_language_of_each_request(client):
    for headers, said in ((SPANISH, "Falta la clave."), ({}, "Type a password.")):
        assert said in client.post("/accounts/login/", {"username": "Ada"}, headers=headers).text


def test_a_refused_login_is_explained_in_the_readers_language(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    assert "No coinciden." in log_in(client, "Nobody").text


def test_a_guests_new_name_is_shown_translated_and_stored_in_english():
    me = guest()
    client = client_of(me, headers=SPANISH)
    page = client.post("/accounts/settings/avatar/", {"avatar": "fox"}, follow=True).text
    assert '¡Qué bien, <bdi translate="no">Zorro ' in page
    assert "Raposo" in page
    me.refresh_from_db()
    assert me.guest_name.endswith(" Fox")
