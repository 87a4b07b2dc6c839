import json
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.clubs.services import presence
from games.live.admission import CLOSE_LOGGED_OUT
from games.models import FirstTap
from games.rounds.services import leading
from tests.support import factories as f


@pytest.fixture
def school(transactional_db):
    teacher = f.account()
    club = f.club(teacher)
    return club, teacher, [f.pupil(club, name, is_here=True) for name in ("Ada", "<i>Bo")]


def socket(server, club, user, query="", origin=None):
    key = f.client_of(user).session.session_key
    return connect(
        f"{server.url.replace('http', 'ws', 1)}/ws/clubs/{club.pk}/?{query}",
        origin=origin or server.url,
        additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={key}"},
        proxy=None,
    )


def read_to(connection, words):
    while words not in (text := connection.recv(30)):
        pass
    return json.loads(text)


def test_the_socket_admits_members_and_tells_them_of_another_processs_round(server, school):
    club, teacher, (ada, _) = school
    for refused in ((f.account(),), (ada, "board"), (teacher, "", "http://elsewhere.test")):
        with pytest.raises(InvalidStatus), socket(server, club, *refused):
            pass
    cy = f.pupil(club, "Cy")
    with socket(server, club, teacher, "board") as board, socket(server, club, cy) as tablet:
        read_to(board, "3 of 3 here")
        table = leading.start_round(club.pk, teacher).tables.get()
        assert read_to(tablet, table.code)["follow"]["table"] == table.get_absolute_url()
        assert "&lt;i&gt;Bo" in read_to(board, table.code)["board"]
        Session.objects.all().delete()
        with pytest.raises(ConnectionClosed) as closed:
            read_to(tablet, "never sent")
        assert closed.value.rcvd.code == CLOSE_LOGGED_OUT


def test_an_ended_login_renews_no_lease(school):
    club, _, (ada, bo) = school
    logins = [f.login(ada), f.login(bo)]
    club.memberships.update(here_until=None)
    Session.objects.filter(pk=logins[0].session_key).delete()
    presence.renew({club.pk: logins})
    assert club.memberships.exclude(here_until=None).get().user == bo


def test_stuck_is_a_long_wait_or_wrong_taps_and_never_a_pause(school):
    club, teacher, (ada, _) = school
    tables = leading.start_round(club.pk, teacher).tables
    client = f.client_of(teacher)

    def stuck():
        return client.get(f"/clubs/{club.pk}/board/").text.count("<em>stuck</em>")

    tables.update(active_at=timezone.now() - timedelta(minutes=1))
    assert stuck() == 1
    tables.update(is_paused=True)
    assert stuck() == 0
    for version in range(3):
        FirstTap.objects.create(user=ada, game=tables.get(), version=version, number=6, tapped=9)
    assert stuck() == 1


def test_asking_leads_a_pupil_to_the_podium(school):
    club, teacher, (ada, _) = school
    cup = leading.start_cup(club.pk, teacher, 2)
    f.play(cup.rounds.get().tables.get())
    leading.end_cup(club.pk, teacher, cup.pk)
    told = f.client_of(ada).post(f"/clubs/{club.pk}/here/").json()["follow"]
    assert (told["table"], told["podium"]) == ("", cup.get_absolute_url())


def test_asking_renews_a_members_lease_and_gives_the_board_only_to_a_leader(school):
    club, teacher, (ada, _) = school
    address = f"/clubs/{club.pk}/here/"
    club.memberships.update(here_until=None)
    assert f.client_of(f.pupil(f.club())).post(address).status_code == 404
    assert f.client_of(ada).post(address, {"board": ""}).status_code == 403
    assert not club.memberships.exclude(here_until=None).exists()
    assert f.client_of(ada).post(address).json()["board"] == ""
    assert "1 of 2 here" in f.client_of(teacher).post(address, {"board": ""}).json()["board"]


def test_without_scripts_a_pupils_table_keeps_up_with_the_round(school):
    club, teacher, _ = school
    game = leading.start_round(club.pk, teacher).tables.get()
    tablet, address = f.client_of(game.seats.get(index=game.turn).user), game.get_absolute_url()
    assert f'content="10; url={address}' in tablet.get(address).text
    leading.pause_round(club.pk, teacher, True)
    assert f'content="2; url={address}' in tablet.get(address).text
    leading.end_round(club.pk, teacher)
    assert "url=/?waiting" in tablet.get(address).text


def test_a_parent_and_a_child_with_one_tablet_are_both_here_and_sit_together(db):
    club = f.club(mum := f.account())
    mia, others = f.child(mum), [f.account(), f.account()]
    for user in (mia, *others):
        club.memberships.create(user=user)
    tablet, below = f.client_of(mum), f"/clubs/{club.pk}"
    assert "shares my screen" in tablet.get(f"{below}/board/").text
    for user in (mia, others[0]):
        tablet.post(f"{below}/round/take-part/", {"plays": "on", "child": user.pk})
    club.memberships.update(here_until=None)
    tablet.post(f"{below}/here/")
    assert "2 of 4 here" in tablet.get(f"{below}/board/").text
    for _ in range(2):
        presence.renew({club.pk: [f.login(user) for user in (mum, *others)]})
        table = leading.start_round(club.pk, mum).tables.get(seats__user=mia)
        assert set(table.seats.values_list("user", "device")) == {
            (mum.pk, mum.pk),
            (mia.pk, mum.pk),
        }
        leading.end_round(club.pk, mum)
    tablet.post(f"{below}/round/take-part/")
    tablet.post(f"{below}/here/")
    assert club.memberships.get(user=mia).here_until is None


def test_the_board_names_all_who_are_level_in_a_cup_or_none_and_is_never_cached(school):
    club, teacher, _ = school
    for _ in range(12):
        f.pupil(club, is_here=True)
    first, *rest = leading.start_cup(club.pk, teacher, 2).rounds.get().tables.all()
    f.play(first)
    client, address = f.client_of(teacher), f"/clubs/{club.pk}/board/"
    assert client.get(address).text.count('aria-label="Stars"') == 2
    for game in rest:
        f.play(game)
    assert (board := client.get(address)).text.count('aria-label="Stars"') == 0
    assert "no-store" in board["Cache-Control"]
