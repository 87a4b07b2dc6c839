import unicodedata

import pytest
from django.urls import resolve, reverse
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.guests import ADJECTIVES, AVATARS
from games.accounts.names import clean_name, clean_nickname, name_key
from games.bots import BOTS
from games.tools.errors import BadInput
from tests.people.helpers import log_in, logged_in_id
from tests.support.factories import account

WELCOME = [
    *("Ada", "Zoë", "José María", "O'Brien", "anne-marie_7", "J. R.", "Łukasz", "İpek", "Nguyễn"),
    *("Наташа", "Αλέξης", "明", "さくら", "민준", "محمد", "שרה", "प्रिया", "น้ำฝน", "ကျော်", "தமிழ்"),
    *("علی\u200cرضا", "Sam たろう", "Маша Smith", "007"),
    *("Abbott", "Badminton", "Padmini", "Talbot", "Botond", "Stafford", "Modesty", "Young"),
    *("Usain Bolt", "Rusty Nail", "Robot Girl", "Bo Taylor", "Sam807", "Trash Panda", "Mode"),
    *("Tu", "Tư", "Tù", "Tứ", "Tới", "Tú Anh", "Toivo", "Toi Moana", "Gusted", "Nervous", "Evita"),
]
POSING = [
    *BOTS.values(),
    *("BOLT", "B0lt", "BoIt", "P1xel", "Ріхеl", "Gízmo", "Ｇｉｚｍｏ", "R.u.s.t.y", "Vvidget"),
    *("bot", "Easy Bot", "SharpBot", "trashbot", "bot7", "b.o.t", "ВОТ", "Computer", "computer 2"),
    *("admin", "Admin1", "Аdmin", "adrnin", "4dm1n", "ᴀᴅᴍɪɴ", "АDМІN", "the admin", "siteadmin"),
    *("adminsam", "Moderator", "mod_sam", "Staff", "Trash Staff", "TrashTeam", "Administrator"),
    *("You", "Υου", "y0u", "Former player", "former_player", "Forrner player", "ad\u200bmin"),
    *("tú", "TÚ", "Tu\u0301", "T.ú", "Toi", "t0i", "Vous", "Usted", "Invitado", "Invitada"),
    *("Invité", "Invitée", "Exjugador", "Ex-jugador", "Jugador eliminado", "Ancien joueur"),
    *("Joueur exclu", "Ordenador", "La Computadora", "Ordinateur 2", "Administrador"),
    *("Administrateur", "eladministrador", "Moderador", "Moderadora", "Modérateur", "Modératrice"),
]
MALFORMED = [
    *("", "   ", ".", "..", "-_-", "a/b", "a?b", "a#b", "a%2Fb", "a\\b", "<b>", "guest:1", "a@b.c"),
    *("a\x00b", "\ud800", "a\u202eb", "\u3164", "\u0301a", "x" + "\u0301" * 9, "😀", "a" * 25),
    *("℀", "Sаm"),
]


@pytest.mark.parametrize("name", WELCOME)
def test_innocent_names_are_welcome(name):
    assert clean_name(name) == unicodedata.normalize("NFKC", name)


@pytest.mark.parametrize("name", POSING)
def test_a_name_cannot_pose(name):
    with pytest.raises(BadInput, match=r"looks like|uses that name"):
        clean_name(name)


@pytest.mark.parametrize("name", ["Tú", "¡Tú!", "toi", "Ancien joueur"])
def test_nor_can_a_name_typed_for_a_seat(name):
    with pytest.raises(BadInput, match="uses that name"):
        clean_nickname(name)


def test_an_account_that_already_has_such_a_name_keeps_working(client, db):
    owner = account("Tú")
    log_in(client, "tú")
    assert logged_in_id(client) == owner.pk
    assert client.post("/accounts/settings/avatar/", {"avatar": "owl"}).status_code == 302
    assert client.get("/u/Tú/").status_code == 200


@pytest.mark.parametrize("name", MALFORMED, ids=ascii)
def test_malformed_names_are_refused(name):
    with pytest.raises(BadInput):
        clean_name(name)


def test_a_guest_may_keep_any_generated_name():
    for name in (f"{adjective} {avatar.title()}" for adjective in ADJECTIVES for avatar in AVATARS):
        assert clean_name(name) == name


def test_staff_may_look_like_staff_but_not_like_a_bot():
    assert clean_name("admin", is_staff=True) == "admin"
    with pytest.raises(BadInput):
        clean_name("Gizmo", is_staff=True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Ada Lee", " ada \u00a0lee "),
        ("Straße", "STRASSE"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u200dda\ufe0f"),
        ("O'Brien", "o’brien"),
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_makes_another_name():
    assert name_key("Zoe") != name_key("Zoë")


@given(st.text(max_size=12) | st.text(st.characters(categories=("L", "M", "N")), max_size=6))
def test_an_accepted_name_is_stable_and_fits_in_a_path(typed):
    try:
        name = clean_name(typed)
    except BadInput:
        return
    assert clean_name(name) == name
    assert name_key(name) == name_key(typed) == name_key(unicodedata.normalize("NFD", name))
    assert name_key(name).isprintable()
    assert resolve(f"/u/{name}/report/").kwargs == {"name": name}
    assert reverse("report", args=[name]).count("/") == 4
