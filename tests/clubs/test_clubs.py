"""Clubs, through their pages."""

import re
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import club_standings, head_to_head, members_of
from games.clubs.services import membership
from games.models import Block, Club, Game, Membership
from games.results.queries import DAILY_CAP
from games.results.services.ledger import void_result
from games.rules import Options
from games.site.queries import pupils_kept_until
from games.tables.services import waiting_room
from games.tools import limits
from games.tools.errors import Refused
from games.words.dates import as_day
from tests.clubs.support import club_of, link
from tests.results.support import at_once, ended
from tests.support.factories import (
    account,
    client_of,
    find_deal,
    guest,
    play,
    playing,
    pupil,
    start,
    waiting,
)

pytestmark = pytest.mark.django_db


def test_an_account_starts_a_club_and_sees_its_link():
    client = client_of(account())
    page = client.post("/clubs/new/", {"name": "  Class   <3B> "}, follow=True).text
    assert Club.objects.get().name == "Class <3B>"
    assert f"http://testserver{link(Club.objects.get())}" in page
    assert "Class &lt;3B&gt;" in client.get("/clubs/").text
    assert "<3B>" not in page


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "x" * 41, "a\0b", "a\u202eb"])
def test_a_bad_name_is_explained_in_place(name):
    owner = account()
    club, client = club_of(owner), client_of(owner)
    for address in ("/clubs/new/", f"/clubs/{club.pk}/rename/"):
        response = client.post(address, {"name": name})
        assert response.status_code == 422
        assert 'id="name-error"' in response.text
    assert Club.objects.get().name == "The Oaks"


def test_visitors_and_guests_cannot_start_one(client):
    for each in (client, client_of(guest())):
        assert each.post("/clubs/new/", {"name": "Ours"}).status_code == 403
    assert not Club.objects.exists()


def test_opening_a_link_joins_nothing_and_one_press_joins_once(client):
    club = club_of(account("Ann"))
    page = client.get(link(club)).text
    assert "The Oaks" in page
    assert "Ann" not in page
    assert (User.objects.count(), Membership.objects.count()) == (1, 1)
    for _ in range(2):
        assert client.post(link(club)).url == club.get_absolute_url()
    assert [member.is_guest for member in members_of(club)] == [False, True]
    assert client.get(link(club)).url == club.get_absolute_url()


@pytest.mark.parametrize("typed", ["{}", " {} ", "Join us! https://x.example/clubs/join/{}/?a=b"])
def test_a_pasted_link_works(client, typed):
    club = club_of(account())
    response = client.get("/clubs/join/", {"link": typed.format(club.invitation.lower())})
    assert response.url == link(club)


def test_wrong_links_are_limited(client, settings):
    settings.TRASH_LIMIT_SCALE = 3 / limits.OWN_WRONG_CODES.most
    club = club_of(account())
    wrong = ["/clubs/join/%00/", "/clubs/join/?link=x"]  # which are no guesses at all
    wrong += [f"/clubs/join/{letter * 20}/" for letter in "ACD"]
    assert [client.get(address).status_code for address in wrong] == [404] * 5
    assert client.get(link(club)).status_code == 429


def test_an_outsider_cannot_tell_that_a_club_exists(client):
    club, outsider = club_of(account()), client_of(account())
    for number in (club.pk, club.pk + 1, 10**30):
        for each in (client, outsider):
            assert each.get(f"/clubs/{number}/").status_code == 404
            assert each.get(f"/clubs/{number}/tables/").status_code == 404
            assert each.get(f"/clubs/{number}/asked/").status_code == 404
            assert each.get(f"/clubs/{number}/requests/").status_code == 404
        for action in (
            "play",
            "rename",
            "renew",
            "remove/1",
            "hand-over/1",
            "bring/1",
            "leave",
            "close",
        ):
            assert outsider.post(f"/clubs/{number}/{action}/").status_code == 404


def test_only_the_owner_runs_it_and_only_by_post():
    owner, member = account(), account()
    club = club_of(owner, member)
    for action in ("rename", "renew", f"remove/{owner.pk}", f"hand-over/{member.pk}", "close"):
        address = f"/clubs/{club.pk}/{action}/"
        assert client_of(member).post(address, {"name": "Mine"}).status_code == 403
        assert client_of(owner).get(address).status_code == 405
    assert Club.objects.filter(name=club.name, invitation=club.invitation).exists()
    assert members_of(club) == [owner, member]


def test_a_removed_member_stays_out_once_the_link_is_renewed():
    owner, member = account(), account()
    club, client = club_of(owner, member), client_of(owner)
    for target, status in ((member.pk, 302), (member.pk, 409), (owner.pk, 409), (10**9, 409)):
        assert client.post(f"/clubs/{club.pk}/remove/{target}/").status_code == status
    client.post(f"/clubs/{club.pk}/renew/")
    assert client_of(member).get(club.get_absolute_url()).status_code == 404
    assert client_of(member).post(link(club)).status_code == 404
    with pytest.raises(Refused, match="replaced"):
        membership.join_club(club, member)
    assert client_of(account()).post(link(Club.objects.get())).status_code == 302


def test_ownership_passes_on_and_the_last_one_out_ends_the_club():
    ann, bob, cat = account(), account(), account()
    club = club_of(ann, bob, cat)
    club_of(ann)
    membership.leave_every_club(ann)
    client_of(bob).post(f"/clubs/{club.pk}/rename/", {"name": "Bob's"})
    assert Club.objects.get().name == "Bob's"
    bob.delete()
    assert members_of(club) == [cat]
    client_of(cat).post(f"/clubs/{club.pk}/leave/")
    assert not Club.objects.exists()


def test_closing_keeps_the_games():
    ann, bob = account(), account()
    club = club_of(ann, bob)
    ended(ann, bob, club=club)
    client_of(ann).post(f"/clubs/{club.pk}/close/")
    assert not Club.objects.exists()
    assert Game.objects.get().results.count() == 2


def test_a_race_for_the_last_place(transactional_db, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    club = club_of(account())

    def join(user):
        with suppress(Refused):
            membership.join_club(club, user)

    at_once([partial(join, account()) for _ in range(4)])
    assert len(members_of(club)) == 2


def test_standings_count_every_game_between_members():
    ann, bob, cat, dan = members = [account(), account(), guest(), account()]
    for _ in range(DAILY_CAP + 1):
        ended(ann, bob)
    ended(cat, ann, has_head_start=True, chains=(5, 1))
    ended(bob, cat, "bot")
    ended(account(), ann, bob, cat, places=[1, 2, 2, 4])
    ended(dan, account())
    ended(dan, "bot")
    void_result(ended(dan, ann))
    assert [tuple(row) for row in club_standings(members)] == [
        (1, ann, 13, 11, 1),
        (2, cat, 3, 1, 5),
        (2, bob, 13, 1, 1),
        (4, dan, 0, 0, 0),
    ]
    assert [tuple(duel) for duel in head_to_head(ann, members)] == [(bob, 11, 0), (cat, 0, 1)]


def test_an_extra_seats_win_is_not_its_owners():
    ann, bob = account(), account()
    game = waiting(ann, bob)
    waiting_room.add_extra(game.code, ann, "Tim")
    deal = find_deal(Options("classic", (10,) * 3, "hand", ("J",)), lambda view: view.winner == 2)
    assert play(start(game, deal)).seats.get(place=1).is_extra
    assert [(row.games, row.score) for row in club_standings([ann, bob])] == [(1, 0), (1, 0)]


def test_head_to_head_is_for_members_only():
    ann, bob, outsider = account(), account(), account()
    club, client = club_of(ann, bob), client_of(ann)
    for asked, shown in ((bob.pk, bob), (outsider.pk, ann), ("%00", ann)):
        assert client.get(f"/clubs/{club.pk}/?member={asked}").context["member"].user == shown


def test_it_lists_members_public_tables_and_its_own_private_ones():
    ann, bob = account(), account()
    club, client = club_of(ann, bob), client_of(ann)
    public = waiting(bob, is_public=True)
    client_of(bob).post(f"/clubs/{club.pk}/play/")
    ours = Game.objects.get(club=club, is_public=False)
    waiting(bob)
    waiting(bob, club=club_of(bob))
    waiting(account(), is_public=True)
    playing(bob, "easy", club=club)
    tables = client.get(club.get_absolute_url()).context["tables"]
    assert [table.code for table in tables] == [ours.code, public.code]
    membership.leave_club(club.pk, bob)
    assert client.get(f"/clubs/{club.pk}/tables/").context["tables"] == []


def test_a_club_table_starts_from_the_last_choices():
    ann = account(last_options='{"edition": "bicycle", "is_public": true}')
    club, client = club_of(ann), client_of(ann)
    client.post(f"/clubs/{club.pk}/play/")
    opened = Game.objects.order_by("pk").values_list("edition", "is_public")
    assert list(opened) == [("bicycle", False)]


def test_each_other_member_can_be_challenged_unless_blocked():
    ann, bob, cat = account(), guest(), account()
    club, client = club_of(ann, bob, cat), client_of(ann)
    Block.objects.create(user=cat, blocked=ann)
    page = client.get(club.get_absolute_url()).text
    (address,) = re.findall(r"/people/\d+/challenge/", page)
    client.post(address)
    assert [seat.user for seat in Game.objects.get().seats.all()] == [ann, bob]


@pytest.mark.parametrize("size", [2, 12])
def test_query_counts(django_assert_num_queries, size):
    owner, *others = [account() for _ in range(size)]
    club, client = club_of(owner, *others), client_of(owner)
    for other in others:
        ended(owner, other)
        waiting(other, club=club)
        membership.join_club(club, gone := account())
        ended(owner, gone)
        membership.leave_club(club.pk, gone)
    with django_assert_num_queries(19):
        client.get(club.get_absolute_url())
    with django_assert_num_queries(7):
        client.get("/clubs/")


@pytest.mark.parametrize("tail", ["", "board/"])
def test_a_look_at_a_class_puts_off_the_day_when_its_pupils_would_go(tail):
    club = club_of(tess := account())
    pupil(club)
    then = timezone.now() - timedelta(days=400)
    Club.objects.update(visited_at=then, created_at=then)
    club.pupils.update(last_seen_at=then, last_seated_at=then, date_joined=then)
    client, due = client_of(tess), pupils_kept_until(Club.objects.get())
    assert as_day(due) in client.get("/clubs/").text
    client.get(f"/clubs/{club.pk}/{tail}")
    later = pupils_kept_until(Club.objects.get())
    assert later - due >= timedelta(days=400)
    assert as_day(later) in client.get(f"/clubs/{club.pk}/players/").text
