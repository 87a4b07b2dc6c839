"""Handing pupils on, and starting afresh."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.card_sets.services import make_set
from games.classes.services import roster, stations, year_end
from games.clubs.services import membership, presence
from games.models import Club, Handover, Membership
from games.rounds.queries import options_of
from games.rounds.services import leading
from games.rounds.services.set_up import save_game
from games.tools.errors import Refused
from tests.classes.tablets import School, at_home, card_of, who
from tests.counting.report_taps import tap
from tests.support import factories as f
from tests.support.forms import without_tokens

pytestmark = pytest.mark.django_db
PAIRS = "\n".join(f"word {n}, {n}" for n in range(10))


@pytest.fixture
def school():
    return School()


def link_for(school, *pupils):
    handover = year_end.offer(school.club.pk, school.teacher, {str(each.pk) for each in pupils})
    return f"/pupils/{handover.code}/"


def test_pupils_take_their_history_and_the_old_class_keeps_no_way_to_them(school):
    ada, colleague = school.ada, f.account()
    key = make_set(school.teacher, school.club.pk, "Sight words", PAIRS).key
    make_set(school.teacher, school.club.pk, "Never played", PAIRS)
    User.objects.filter(pk=ada.pk).update(style="counting", card_set=key)
    tap(ada, 7, [3] * 4, level=key)
    f.finished(ada, school.bo)
    old_card, browsers = card_of(ada), [at_home(ada), school.tablet_of(ada)]
    running = f.playing(ada, school.bo)

    link, client = link_for(school, ada, school.cy), f.client_of(colleague)
    assert "Ada" not in without_tokens(client.get(link).text)
    assert "2 pupils have joined" in client.post(link, {"name": "Class 2A"}, follow=True).text

    new = Club.objects.get(name="Class 2A")
    assert (new.is_class, set(new.pupils.all())) == (True, {ada, school.cy})
    assert "word 6 taken for 2: 4 of 4" in client.get(f"/clubs/{new.pk}/report/").text
    assert [each.name for each in new.own_sets.all()] == ["Sight words"]
    assert (f.fresh(running).status, [who(each) for each in browsers]) == ("aborted", [None, None])
    assert Client().post(old_card).status_code == 410
    old = f.client_of(school.teacher)
    assert "Ada" not in without_tokens(old.get(f"/clubs/{school.club.pk}/report/grid/").text)
    assert client.post(link, {"name": "Again"}).status_code == 410

    membership.close_club(school.club.pk, school.teacher)
    assert who(at_home(ada)) == ada
    assert ada.results.get().won
    assert "word 6 taken for 2" in client.get(f"/clubs/{new.pk}/report/").text


def test_a_name_or_a_badge_that_the_new_class_has_is_told_apart(school):
    new = f.club(colleague := f.account())
    twin, own = f.pupil(new, "Ada", avatar=school.ada.avatar), school.ada.memberships.get()
    twin.memberships.update(colour=own.colour)
    f.client_of(colleague).post(link_for(school, school.ada), {"club": new.pk})
    pupils = Membership.objects.filter(user__classroom=new)
    assert sorted(pupils.values_list("user__nickname", flat=True)) == ["Ada", "Ada (2)"]
    assert len(set(pupils.values_list("user__avatar", "colour"))) == 2


def test_a_running_round_goes_on_without_them(school):
    for pupil in (school.ada, school.bo, school.cy):
        presence.arrive(school.club.pk, pupil)
    leading.start_cup(school.club.pk, school.teacher, 2)
    f.client_of(f.account()).post(link_for(school, school.ada), {"name": "Next"})
    board = f.client_of(school.teacher).get(f"/clubs/{school.club.pk}/board/")
    assert (board.status_code, "Ada" in board.text) == (200, False)


def test_a_class_with_no_room_takes_nobody_and_the_link_still_works(school, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    link, clubs = link_for(school, school.ada, school.bo), Club.objects.count()
    assert "Nobody was added" in f.client_of(f.account()).post(link, {"name": "Small"}).text
    assert (school.club.pupils.count(), Club.objects.count()) == (3, clubs)
    assert Client().get(link).status_code == 200


def test_a_link_ends_when_it_is_replaced_or_old(school):
    first, second = link_for(school, school.ada), link_for(school, school.ada, school.bo)
    assert [Client().get(link).status_code for link in (first, second)] == [410, 200]
    Handover.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(second).status_code == 410


def test_starting_afresh_keeps_the_set_up_and_a_stale_tab_deletes_no_new_class(school):
    club, teacher, helper = school.club, school.teacher, f.helper(school.club)
    save_game(club.pk, teacher, {"edition": "bicycle"})
    make_set(teacher, club.pk, "Sight words", PAIRS)
    stations.claim(stations.open_station(club.pk, teacher, 1, 7).code)
    for pupil in (school.ada, school.bo):
        presence.arrive(club.pk, pupil)
    leading.start_cup(club.pk, teacher, 2)
    seen = school.cy.memberships.get().pk
    assert year_end.start_afresh(club.pk, teacher, seen) == 3
    club.refresh_from_db()
    assert set(User.objects.all()) == {teacher, helper}
    assert (options_of(club)["edition"], club.is_class, club.is_door_open) == (
        "bicycle",
        True,
        False,
    )
    assert [rows.count() for rows in (club.own_sets, club.stations, club.cups)] == [1, 1, 0]
    roster.add_pupils(club.pk, teacher, ["Zed"])
    with pytest.raises(Refused, match="added since"):
        year_end.start_afresh(club.pk, teacher, seen)


def test_starting_afresh_deletes_nobody_who_waits_for_a_colleague(school):
    club, teacher = school.club, school.teacher
    handover = year_end.offer(club.pk, teacher, {str(school.ada.pk)})
    with pytest.raises(Refused, match="withdraw the link"):
        year_end.start_afresh(club.pk, teacher, None)
    year_end.withdraw(club.pk, teacher, handover.pk)
    assert year_end.start_afresh(club.pk, teacher, None) == 3
