from datetime import timedelta
from importlib import import_module
from unittest import mock

import pytest
from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import members_of
from games.clubs.services import membership
from games.models import Club, Destination, Ending, Game, KeepOffer, Presence, Status
from games.models.alerts import MAIL
from games.people.services import accounts, guests
from games.site import queries, services
from games.tables.queries.table import load_table
from games.tables.services import hosting, waiting_room
from games.words.dates import as_day
from tests.results.support import assert_equals_a_rebuild
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def test_idle_tables_are_cleared_after_their_documented_time():
    room, game = f.waiting(f.account()), f.playing(f.account(), f.account())
    now, hour = timezone.now(), timedelta(hours=1)

    def statuses_at(moment):
        services.clear_away(moment)
        return [
            Game.objects.filter(pk=g.pk).values_list("status", flat=True).first()
            for g in (room, game)
        ]

    assert statuses_at(now + queries.IDLE_WAITING_ROOM - hour) == ["waiting", "playing"]
    assert statuses_at(now + queries.IDLE_WAITING_ROOM + hour) == ["aborted", "playing"]
    assert statuses_at(now + queries.IDLE_GAME + hour) == [None, "aborted"]
    assert (f.fresh(game).ending, game.results.count()) == (Ending.EXPIRED, 0)


def test_a_game_with_a_clock_survives_any_outage():
    game = f.playing(f.account(), f.account(), is_rated=True)
    services.clear_away(timezone.now() + timedelta(days=1000))
    assert f.fresh(game).status == Status.PLAYING


def test_unused_guests_go_and_other_peoples_games_stay_whole():
    ann, gone, active = f.account("Ann"), f.guest(), f.guest()
    game = f.waiting(ann)
    waiting_room.join(game.code, gone, "Grandma")
    f.play(f.start(game))
    later = timezone.now() + queries.UNUSED_GUEST + timedelta(days=1)
    Game.objects.filter(pk=hosting.play_now(active).pk).update(active_at=later)
    Presence.objects.all().delete()
    services.clear_away(later)
    assert set(User.objects.all()) == {ann, active}
    assert [player.name for player in load_table(game.code).players] == ["Ann", "Former player"]


def test_a_game_goes_with_the_last_of_its_people_unless_a_rating_rests_on_it():
    ann, bob, cy = f.account(), f.account(), f.account()
    kept = [f.finished(ann, bob, is_rated=True), f.finished(bob, cy, is_rated=True)]
    f.finished(ann, bob)
    f.finished(ann, "easy")
    for user in (ann, bob):
        accounts.delete_account(user)
    services.clear_away(timezone.now())
    assert list(Game.objects.order_by("pk")) == kept
    assert_equals_a_rebuild()
    accounts.delete_account(cy)
    for _ in kept:
        services.clear_away(timezone.now())
    assert not Game.objects.exists()


def much_later():
    return timezone.now() + queries.UNUSED_GUEST + timedelta(days=1)


def test_a_household_stays_whole_while_any_of_it_is_in_use():
    later = much_later()
    f.child(f.account())
    busy_parent, sat_down, has_game = f.guest(), f.guest(), f.guest()
    for guardian in (busy_parent, sat_down, has_game):
        f.child(guardian, "Idle")
    User.objects.filter(pk=busy_parent.pk).update(last_seated_at=later)
    f.child(sat_down, last_seated_at=later)
    Game.objects.filter(pk=hosting.play_now(f.child(has_game)).pk).update(active_at=later)
    everyone = set(User.objects.all())
    services.clear_away(later)
    assert set(User.objects.all()) == everyone


def test_an_unused_household_goes_together_and_leaves_its_clubs_in_order():
    ann, bob, parent = f.account(), f.account(), f.guest()
    mia = f.child(parent)
    lively, emptied = (membership.create_club(ann, name) for name in ("Lively", "Emptied"))
    for club in (lively, emptied):
        membership.join_club(club, parent)
        club.memberships.create(user=mia)
    lively.memberships.create(user=bob)
    game = f.finished(ann, mia)
    membership.leave_every_club(ann)
    services.clear_away(much_later())
    assert set(User.objects.all()) == {ann, bob}
    assert list(Club.objects.all()) == [lively]
    assert members_of(lively) == [bob]
    assert load_table(game.code).players[1].name == "Former player"


def after(days):
    return timezone.now() + timedelta(days=days)


def is_there(user):
    return User.objects.filter(pk=user.pk).exists()


def visit(client, days, address="/rules/"):
    with mock.patch("django.utils.timezone.now", return_value=after(days)):
        return client.get(address)


HOLDINGS = {
    "a game": lambda guest: f.finished(guest, "easy"),
    "a child": f.child,
    "a club": lambda guest: membership.join_club(f.club(), guest),
    "a step": lambda guest: guest.step_results.create(step=1, stars=1),
    "a name": lambda guest: guests.take_name(guest, "Gran"),
}


@pytest.mark.parametrize("holding", HOLDINGS)
def test_only_a_guest_who_holds_nothing_goes_before_their_login_does(holding):
    holder, empty = f.guest(), f.guest()
    HOLDINGS[holding](holder)
    browser = f.client_of(holder)
    services.clear_away(after(29))
    assert is_there(empty)
    services.clear_away(after(31))
    assert not is_there(empty)
    services.clear_away(after(399))
    assert visit(browser, 399).context["user"] == holder


def test_by_invitation_only_a_guest_holds_their_place(settings):
    settings.TRASH_INVITATION_ONLY = True
    guest = f.guest()
    services.clear_away(after(399))
    assert is_there(guest)


@pytest.mark.parametrize("who", ["guest", "chosen child", "child's device"])
def test_a_visit_keeps_a_household_for_400_days_more(who):
    child = f.child(gran := f.guest())
    visitors = {"guest": gran, "chosen child": f.chosen(child), "child's device": child}
    browser = f.client_of(visitors[who])
    visit(browser, 390)
    services.clear_away(after(789))
    assert (is_there(gran), is_there(child), Session.objects.count()) == (True, True, 1)
    services.clear_away(after(792))
    assert not User.objects.exists()


def test_a_guest_stays_while_anyone_in_their_club_comes():
    club, gran = f.club(daughter := f.account()), f.guest()
    membership.join_club(club, gran)
    visit(f.client_of(daughter), 300)
    services.clear_away(after(700))
    assert is_there(gran)
    services.clear_away(after(702))
    assert not is_there(gran)


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_guest_stays_while_mail_can_call_them_back(is_confirmed):
    gran = f.guest()
    Destination.objects.create(user=gran, service=MAIL, is_confirmed=is_confirmed)
    services.clear_away(after(2000))
    assert is_there(gran) == is_confirmed


def test_a_guest_on_offer_stays_while_the_account_is_in_use():
    gran, ada = f.guest(), f.account()
    KeepOffer.objects.create(guest=gran, account=ada)
    visit(f.client_of(ada), 300)
    services.clear_away(after(700))
    assert is_there(gran)


def test_a_slow_game_lasts_from_a_players_last_visit():
    game = f.playing(ann := f.account(), gran := f.guest())
    visit(f.client_of(ann), 300)
    services.clear_away(after(699))
    assert (f.fresh(game).status, is_there(gran)) == (Status.PLAYING, True)
    services.clear_away(after(701))
    assert f.fresh(game).ending == Ending.EXPIRED


def test_a_private_table_with_someone_invited_waits_as_long_as_a_slow_game():
    family = f.waiting(f.account(), f.guest())
    public = f.waiting(f.account(), f.guest(), is_public=True)
    services.clear_away(after(8))
    assert f.fresh(public).status == Status.ABORTED
    services.clear_away(after(399))
    assert f.fresh(family).status == Status.WAITING
    services.clear_away(after(401))
    assert f.fresh(family).status == Status.ABORTED


def test_leaders_are_told_half_a_year_ahead_and_the_pupils_go_on_that_day():
    club, member = f.club(tess := f.account()), f.account()
    club.memberships.create(user=member)
    pupil, hugo = f.pupil(club), f.account()
    club.memberships.create(user=hugo, is_helper=True)
    end = queries.pupils_kept_until(club)
    date = as_day(end)
    assert date not in visit(f.client_of(tess), 364, "/").text
    told = [date in visit(f.client_of(user), 366, "/").text for user in (tess, hugo, member)]
    assert told == [True, True, False]
    services.clear_away(end)
    assert is_there(pupil)
    services.clear_away(end + timedelta(seconds=1))
    assert not is_there(pupil)


def test_a_pupils_visit_keeps_the_whole_class():
    club = f.club()
    pupil, classmate = f.pupil(club), f.pupil(club)
    visit(f.client_of(pupil), 300)
    services.clear_away(after(847))
    assert is_there(classmate)


def test_an_upgrade_lengthens_every_login_but_a_school_days():
    def stored(days, **data):
        signed = SessionStore().encode(data)
        Session.objects.create(pk=f"key{days}", session_data=signed, expire_date=after(days))

    stored(-1)
    stored(1, _session_expiry=36000)
    stored(2, short="x")
    stored(3, compressed="x" * 500)
    migration = import_module("games.accounts.migrations.0007_visits")
    migration.lengthen_logins(apps, mock.Mock(connection=connection))
    ends = Session.objects.order_by("pk").values_list("expire_date", flat=True)
    assert [(end - timezone.now()).days for end in ends] == [-2, 0, 399, 399]


def test_it_says_when_more_guests_are_left(monkeypatch):
    monkeypatch.setattr(services, "HOUSEHOLDS", 2)
    for _ in range(3):
        f.guest()
    assert [services.clear_away(after(31)) for _ in range(2)] == [True, False]
    assert not User.objects.exists()
