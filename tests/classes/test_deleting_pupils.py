"""Who looks after a class, and what goes when a pupil does."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.messages import get_messages
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import club_standings, members_of
from games.clubs.services import membership
from games.models import OPEN, Cup, CupPlayer, Ending, FirstTap, Game, Status
from games.people.services import accounts, guest_merge, moderation
from games.rounds.queries import standings
from games.rounds.services import leading
from games.site.queries import UNUSED_CLASS, UNUSED_GUEST
from games.site.services import clear_away
from games.tables.services import hosting, waiting_room
from games.tools.errors import MembersOnly, NotAllowed
from tests.security.world import stored_rows
from tests.support import factories as f

NAME = "Ada Quillfeather"


@pytest.fixture
def school(db):
    tess, pat = f.account("Tess"), f.account("Pat")
    club = f.club(tess)
    membership.join_club(club, pat)
    ada, bo = f.pupil(club, NAME, is_here=True), f.pupil(club, "Bo", is_here=True)
    return SimpleNamespace(tess=tess, pat=pat, club=club, ada=ada, bo=bo)


def is_stored(text):
    return text in str(stored_rows())


def post(user, path, **form):
    assert f.client_of(user).post(path, form).status_code == 302


def as_admin(path):
    post(f.account(is_staff=True, is_superuser=True), f"/admin/{path}/delete/", post="yes")


WAYS_OUT = {
    "removed": lambda s: post(s.tess, f"/clubs/{s.club.pk}/remove/{s.ada.pk}/"),
    "by a helper": lambda s: post(f.helper(s.club), f"/clubs/{s.club.pk}/remove/{s.ada.pk}/"),
    "closed": lambda s: post(s.tess, f"/clubs/{s.club.pk}/close/"),
    "owner deleted": lambda s: accounts.delete_account(s.tess),
    "admin, the club": lambda s: as_admin(f"games/club/{s.club.pk}"),
    "admin, the pupil": lambda s: as_admin(f"accounts/user/{s.ada.pk}"),
    "cleared away": lambda s: clear_away(timezone.now() + UNUSED_CLASS + timedelta(days=1)),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_nothing_is_left_of_a_pupil(school, way):
    ada, tablet = school.ada, f.client_of(school.ada)
    finished = f.play(f.playing(ada, school.pat, spots=2))
    running, room = f.playing(ada, school.pat), f.waiting(ada)
    waiting_room.add_extra(room.code, ada, NAME)
    FirstTap.objects.create(user=ada, game=running, version=0, level="blank", number=6, tapped=9)
    leading.start_round(school.club.pk, school.tess)
    assert is_stored(NAME)
    WAYS_OUT[way](school)
    assert not is_stored(NAME)
    assert not is_stored(ada.username)
    assert not FirstTap.objects.exists()
    assert not Game.objects.filter(status__in=OPEN).exists()
    assert not tablet.get("/").wsgi_request.user.is_authenticated
    replay = f"/t/{finished.code}/replay/"
    assert "Former player" in f.client_of(school.pat).get(replay).text
    assert Client().get(replay).status_code == 404


def test_the_reply_that_is_kept_for_a_second_tap_does_not_name_the_pupil(school):
    reply = f.client_of(school.tess).post(f"/clubs/{school.club.pk}/remove/{school.ada.pk}/")
    (message,) = get_messages(reply.wsgi_request)  # which travels in one of its cookies
    assert "deleted" in str(message)
    assert NAME not in str(message)


def test_classmates_keep_their_games_and_past_cups(school):
    club, bo = school.club, school.bo
    f.finished(bo, school.ada)
    cup = Cup.objects.create(club=club, length=1, ended_at=timezone.now())
    for stars, user in enumerate((bo, school.ada), 1):
        CupPlayer.objects.create(cup=cup, user=user, stars=stars, games=1)
    membership.remove_member(club.pk, school.tess, school.ada.pk)
    assert club_standings(members_of(club), club)[0][1:4] == (bo, 1, 1)
    assert [row[:2] for row in standings(cup)] == [(1, None), (2, bo.pk)]


def test_a_helper_removes_only_pupils_and_a_member_nobody(school):
    for who, whom in ((f.helper(school.club), school.pat), (school.pat, school.ada)):
        with pytest.raises(NotAllowed):
            membership.remove_member(school.club.pk, who, whom.pk)


def test_closing_ends_the_round_and_the_waiting_rooms(school):
    table = leading.start_round(school.club.pk, school.tess).tables.get()
    room = f.waiting(school.tess, school.ada, club=school.club)
    membership.close_club(school.club.pk, school.tess)
    assert (f.fresh(table).ending, f.fresh(room).ending) == (Ending.CALLED, Ending.CLOSED)
    assert f.client_of(school.pat).get(table.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    "go", [membership.leave_every_club, accounts.delete_account, moderation.ban]
)
def test_a_helper_takes_the_class_over_before_an_older_member(school, go):
    hugo = f.helper(school.club)
    go(school.tess)
    assert members_of(school.club) == [hugo, school.pat, school.ada, school.bo]


def test_the_owner_is_told_beforehand_that_the_pupils_would_go(school):
    def warnings():
        client, advice = f.client_of(school.tess), "name a helper or choose a new owner first"
        paths = school.club.own_page, "/accounts/delete/"
        return [advice in client.get(path).text for path in paths]

    assert warnings() == [True, True]
    f.helper(school.club)
    assert warnings() == [False, False]


def test_a_class_that_is_handed_over_keeps_its_pupils(school):
    membership.transfer_ownership(school.club.pk, school.tess, school.pat.pk)
    accounts.delete_account(school.tess)
    assert members_of(school.club) == [school.pat, school.ada, school.bo]


def test_a_ban_of_the_only_leader_shuts_the_class_until_it_is_lifted(school, client):
    club, game = school.club, hosting.play_now(school.ada)
    moderation.ban(school.tess)
    assert members_of(club) == []
    assert client.get(f"/clubs/join/{club.invitation}/").status_code == 404
    for user in (school.pat, school.bo):
        for page in (club, game):
            assert f.client_of(user).get(page.get_absolute_url()).status_code == 404
    assert f.client_of(school.bo).get("/").status_code == 200
    with pytest.raises(MembersOnly):
        hosting.play_now(school.bo)
    accounts.delete_account(school.pat)
    moderation.unban(school.tess)
    assert members_of(club) == [school.tess, school.ada, school.bo]


def test_a_pupil_can_be_banned(school):
    game = hosting.play_now(school.ada)
    moderation.ban(school.ada)
    assert f.fresh(game).status == Status.FINISHED
    assert school.ada not in members_of(school.club)


def test_neither_a_guest_owners_login_nor_the_rule_for_guests_deletes_pupils(school):
    club, gran = school.club, f.guest()
    f.member(club, gran)
    membership.transfer_ownership(club.pk, school.tess, gran.pk)
    guest_merge.bring_along(gran, f.account())
    guest_merge.let_go(gran.pk)
    clear_away(timezone.now() + UNUSED_GUEST + timedelta(days=1))
    assert members_of(club)[0] == gran
    assert club.pupils.count() == 2


def test_one_pupil_who_still_plays_keeps_the_whole_class(school):
    later = timezone.now() + UNUSED_CLASS + timedelta(days=1)
    User.objects.filter(pk=school.bo.pk).update(last_seated_at=later)
    clear_away(later)
    assert school.club.pupils.count() == 2


def test_a_leader_downloads_a_pupils_taps_and_cups(school):
    club, ada, hugo = school.club, school.ada, f.helper(school.club)
    FirstTap.objects.create(user=ada, version=0, level="blank", number=6, tapped=9)
    cup = Cup.objects.create(club=club, length=1, ended_at=timezone.now())
    CupPlayer.objects.create(cup=cup, user=ada, stars=3, games=1)
    path = f"/clubs/{club.pk}/players/{ada.pk}/data.json"
    data = f.client_of(hugo).get(path).json()
    assert data["account"]["nickname"] == NAME
    assert [(tap["number"], tap["tapped"]) for tap in data["first_taps"]] == [(6, 9)]
    assert [(each["stars"], each["place"]) for each in data["cups"]] == [(3, 1)]
    assert f.client_of(hugo).get("/accounts/data.json").json()["clubs"][0]["helper"]
    assert f.client_of(school.pat).get(path).status_code == 403
