"""Joining two records of one person."""

import pytest
from django.test import Client

from games.accounts.models import User
from games.family.queries.members import family_of
from games.people.services import devices
from tests.family.support import page_of, phone_of, scan, words
from tests.people.helpers import logged_in_id
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.security.world import stored_rows
from tests.support import factories as f


def address(kept, other):
    return f"/household/same-person/?keep={kept.pk}&other={other.pk}"


def join(parent, kept, other, password=f.PASSWORD):
    return f.client_of(parent).post(address(kept, other), {"current_password": password})


def test_a_preview_changes_nothing_and_a_join_keeps_everything(mum, mia, dad):
    copy, tablet = f.child(mum, "Mia B", "pig"), Client()
    tablet.post(f"/device/{devices.make_code(copy)}/")
    ended(mum, dad, is_rated=True)
    for winner, loser in ((mia, mum), (copy, mum), (dad, copy)):
        ended(winner, loser)
    phone = f.client_of(dad)
    before = stored_rows()
    assert "= Mia Won 2 of 3 games" in words(phone.get(address(mia, copy)))
    assert stored_rows() == before
    join(dad, mia, copy, "a wrong one")
    assert mum.own_children.count() == 2
    join(dad, mia, copy)
    assert list(mum.own_children) == [mia]
    assert (standing(mia).wins, standing(mia).games) == (2, 3)
    assert tablet.get("/").wsgi_request.user == mia
    assert "Mia 2 – 0 Mum" in words(phone.get("/household/"))
    assert_equals_a_rebuild()


@pytest.mark.parametrize("keeps_the_older", [True, False])
def test_the_kept_grown_ups_card_and_both_phones_go_on(mum, grandma, keeps_the_older):
    nana = f.relative(mum, "Nana")
    kept, other = (grandma, nana) if keeps_the_older else (nana, grandma)
    links, phone = [f.link_of(kept), f.link_of(other)], phone_of(other)
    game = f.playing(other, mum)
    join(mum, kept, other)
    assert [logged_in_id(scan(link)) for link in links] == [kept.pk, None]
    assert 'name="move"' in phone.get(game.get_absolute_url()).text
    assert_equals_a_rebuild()


@pytest.mark.parametrize("game", [f.finished, f.playing])
def test_two_who_have_played_each_other_are_never_joined(mum, mia, game):
    game(mia, leo := f.child(mum, "Leo", "lion"))
    assert "played each other" in join(mum, mia, leo).text
    assert mum.own_children.count() == 2


def test_it_takes_someone_who_looks_after_both(mum, mia, grandma):
    guest, account = f.join_family(mum, f.guest()), f.join_family(mum, f.account())
    strangers_child, leo = f.child(f.account()), f.child(mum, "Leo", "lion")
    before = User.objects.count()
    pairs = [(mia, strangers_child), (grandma, guest), (grandma, account), (mum, grandma)]
    assert {join(mum, *pair).status_code for pair in pairs} == {404}
    assert {join(mum, mia, other).status_code for other in (mia, grandma)} == {422}
    assert {join(who, mia, leo).status_code for who in (grandma, account)} == {404}
    assert User.objects.count() == before


def test_a_guest_who_was_added_as_well_stays_in_on_their_own_phone(mum, grandma):
    family, phone = family_of(mum.pk), Client()
    phone.post(f"/household/join/{family.invitation}/", {"nickname": "Nan", "allows_card": "on"})
    f.client_of(mum).post(f"/household/requests/{family.join_requests.get().pk}/")
    join(mum, grandma, User.objects.get(nickname="Nan"))
    assert phone.get("/").wsgi_request.user == grandma


def test_withdrawing_the_kept_link_reaches_what_the_other_let_in(mum, grandma):
    nana, parent = f.relative(mum, "Nana"), f.client_of(mum)
    old, phone = f.link_of(grandma), phone_of(nana)
    parent.post(page_of(grandma), {"action": "withdraw"})
    join(mum, grandma, nana)
    assert (logged_in_id(scan(old)), logged_in_id(phone)) == (None, grandma.pk)
    parent.post(page_of(grandma), {"action": "withdraw"})
    assert logged_in_id(phone) is None


def test_a_child_who_waited_twice_at_one_table_has_one_seat(mum, mia):
    game = f.waiting(mum, mia, copy := f.child(mum, "Mia B", "pig"))
    join(mum, mia, copy)
    assert list(game.seats.values_list("user", flat=True)) == [mum.pk, mia.pk]
