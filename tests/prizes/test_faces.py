"""A face that is a prize, wherever faces matter: names, households and classes."""

import re

import pytest
from django.urls import reverse
from django.utils import translation

from games.accounts.guests import AVATARS, PRIZE_AVATAR_NAMES
from games.accounts.models import User
from games.classes.services.roster import Badge, change_pupil
from games.people.queries.guest_merge import clashes
from games.people.services import children
from games.tools.errors import BadInput
from games.words.guest_names import translated_name
from tests.prizes.earners import use
from tests.support import factories as f
from tests.trail.support import having_won

pytestmark = pytest.mark.django_db
KOALAS_RUNG = 2


def offered(html):
    return set(re.findall(r'name="avatar"\s+value="(\w+)"', html))


def test_a_guests_name_follows_the_face_there_and_back():
    guest = having_won(User.objects.create_guest("otter"), 2, 4)
    name = guest.guest_name
    use(guest, "koala")
    use(guest, "tiger")
    assert (guest.avatar, guest.guest_name) == ("tiger", name.replace("Otter", "Tiger"))
    use(guest, "usual-face")
    assert (guest.avatar, guest.guest_name) == ("otter", name)


def test_such_a_name_is_translated():
    with translation.override("fr"):
        assert translated_name("Curious Unicorn") == "Licorne Curieuse"
        for avatar, name in PRIZE_AVATAR_NAMES.items():
            assert translated_name(f"Curious {avatar.title()}").startswith(f"{name} Curieu")


def test_settings_offer_and_accept_only_earned_faces():
    user = having_won(f.account(avatar="pig"), KOALAS_RUNG)
    client = f.client_of(user)
    assert offered(client.get(reverse("settings")).text) == {*AVATARS, "koala"}
    client.post(reverse("change-avatar"), {"avatar": "koala"})
    refusal = client.post(reverse("change-avatar"), {"avatar": "tiger"})
    assert "Pick one of the faces." in refusal.text
    user.refresh_from_db()
    assert (user.avatar, user.plain_avatar, user.guest_name) == ("koala", "pig", "")


def test_a_childs_form_keeps_their_prize_and_offers_nobody_elses():
    parent = having_won(f.account(avatar="pig"), 4)
    mia = having_won(f.child(parent), KOALAS_RUNG)
    use(mia, "koala")
    client, address = f.client_of(parent), reverse("child", args=[mia.pk])
    html = client.get(address).text
    assert offered(html) == {*AVATARS, "koala"}
    assert re.search(r'value="koala"[^>]*checked', html)
    client.post(address, {"name": "Mimi", "avatar": "koala"})
    client.post(address, {"name": "Tigger", "avatar": "tiger"})
    mia.refresh_from_db()
    assert (mia.nickname, mia.avatar) == ("Mimi", "koala")
    assert offered(client.get(reverse("household")).text) == set(AVATARS)
    with pytest.raises(BadInput):
        children.change_child(mia, children.Details("Mimi", "tiger"))


def test_two_of_a_household_never_share_a_face():
    parent = f.account(avatar="pig")
    mia, leo = (having_won(f.child(parent, *who), 2) for who in [("Mia", "owl"), ("Leo", "lion")])
    use(mia, "koala")
    assert "is using this face" in f.client_of(leo).get(reverse("prizes:page")).text
    assert use(leo, "koala").status_code == 422
    assert leo.avatar == "lion"
    children.change_child(leo, children.Details("Leo", "owl"))
    use(mia, "usual-face")
    assert mia.avatar in set(AVATARS) - {"pig", "owl"}


def test_an_arriving_child_clashes_with_one_who_wears_the_same_prize():
    guest, account = User.objects.create_guest("cat"), f.account(avatar="pig")
    arriving = having_won(f.child(guest, "Ivy", "owl"), KOALAS_RUNG)
    at_home = having_won(f.child(account, "Leo", "lion"), KOALAS_RUNG)
    assert not clashes(guest, account)
    use(arriving, "koala")
    use(at_home, "koala")
    assert [clash.child for clash in clashes(guest, account)] == [arriving]


def test_a_pupil_plays_with_the_prize_and_keeps_their_badge():
    teacher = f.account()
    club = f.club(teacher)
    pupil = having_won(f.pupil(club, "Ada", avatar="frog"), KOALAS_RUNG)
    use(pupil, "koala")
    table = f.client_of(pupil).get(f.playing(pupil, "easy").get_absolute_url()).text
    assert "avatars/koala" in table
    for route in ("club-players", "club-cards"):
        html = f.client_of(teacher).get(reverse(route, args=[club.pk])).text
        assert "avatars/frog" in html
        assert "avatars/koala" not in html


def test_a_teacher_changes_the_badge_and_not_the_prize():
    teacher = f.account()
    club = f.club(teacher)
    ada, bo = having_won(f.pupil(club, avatar="frog"), KOALAS_RUNG), f.pupil(club, avatar="cat")
    use(ada, "koala")
    colour = ada.memberships.get().colour
    with pytest.raises(BadInput):
        change_pupil(club.pk, teacher, bo.pk, "Bo", Badge("frog", colour))
    form = {"nickname": "Ada", "avatar": "owl", "colour": colour}
    f.client_of(teacher).post(reverse("club-pupil", args=[club.pk, ada.pk]), form)
    ada.refresh_from_db()
    assert (ada.face, ada.badge_face) == ("avatars/koala", "avatars/owl")
