"""A tablet that is the class's own."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.classes.services import stations
from games.clubs.services import membership
from games.models import FirstTap, Game, Result, Station
from games.people.services import moderation
from games.people.views.handover import signed_question
from games.rounds.services.set_up import save_game
from games.tables.services.moves import placeable_number
from tests.classes.tablets import School, at_home, is_here, who
from tests.support import factories as f
from tests.support.forms import without_tokens

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    school = School()
    school.close()
    school.dee, school.eve = f.pupil(school.club, "Dee"), f.pupil(school.club, "Eve")
    return school


def station(school, hands=1, tablet=None, **form):
    made = stations.open_station(school.club.pk, school.teacher, hands, 120)
    tablet = tablet or Client()
    assert "Ada" in tablet.post(f"/station/{made.code}/", form, follow=True).text
    return tablet


def table_after(reply):
    return Game.objects.filter(code=reply["Location"].split("/")[2]).first()


def begin(tablet, *pupils):
    return table_after(tablet.post("/station/", {"pupil": [pupil.pk for pupil in pupils]}))


def go_on(tablet, game):
    return table_after(tablet.post("/station/next/", {"after": game.code}))


def called(tablet):
    return [each.user.nickname for each in tablet.get("/station/").context["called"]]


def test_a_code_makes_one_tablet_a_station_within_the_hour(school):
    first, second = (stations.open_station(school.club.pk, school.teacher, 1, 1) for _ in range(2))
    tablet, link = Client(), f"/station/{first.code.lower()}/"
    assert "Ada" not in without_tokens(tablet.get(link).text)
    assert tablet.post(link)["Location"] == tablet.post(link)["Location"] == "/station/"
    assert Client().post(link).status_code == 410
    Station.objects.update(created_at=timezone.now() - timedelta(hours=1))
    assert Client().post(f"/station/{second.code}/").status_code == 410
    assert "Ada" in tablet.get("/", follow=True).text


def test_a_teacher_who_makes_their_own_tablet_one_is_logged_out_of_it(school):
    tablet = station(school, tablet=f.client_of(school.teacher), leave="yes")
    assert tablet.get(f"/clubs/{school.club.pk}/report/")["Location"].startswith("/grown-ups/")


def test_each_child_has_their_own_seat_set_taps_and_result(school):
    sets = {school.ada: "ten-frames", school.bo: "times-7", school.cy: "teens"}
    for child, key in sets.items():
        User.objects.filter(pk=child.pk).update(style="counting", card_set=key)
    game, asked = begin(tablet := station(school), *sets), set()
    while not (game := f.fresh(game)).is_over:
        view = f.view_of(game)
        if placeable_number(view):
            asked.add((list(sets)[view.turn].pk, list(sets.values())[view.turn], game.version))
        tablet.post(f"/t/{game.code}/move/", {"move": f.best_move(view), "version": game.version})
        assert f.fresh(game).version > game.version
    assert set(FirstTap.objects.values_list("user", "card_set", "version")) == asked
    assert {result.user for result in Result.objects.all()} == set(sets)


def test_the_first_pupils_card_at_home_moves_no_partner(school):
    game = begin(tablet := station(school), school.ada, school.bo)
    game = f.play(game, lambda view: view.turn == 1)
    home, page = at_home(school.ada), game.get_absolute_url()
    move = {"move": "draw", "version": game.version}
    assert 'name="move"' not in home.get(page).text
    assert home.post(f"{page}move/", move, headers={"HX-Request": "true"}).status_code == 403
    assert 'name="move"' in tablet.get(page).text
    assert tablet.post(f"{page}move/", move, headers={"HX-Request": "true"}).status_code == 200


def test_one_alone_plays_the_computer_and_four_are_too_many(school):
    tablet = station(school)
    for pupils in ([], school.club.pupils.all()[:4], [school.teacher], [f.pupil(f.club())]):
        assert tablet.post("/station/", {"pupil": [each.pk for each in pupils]}).status_code == 422
    assert not Game.objects.exists()
    assert [bool(seat.bot) for seat in begin(tablet, school.bo).seats.all()] == [False, True]


def test_after_its_hands_it_calls_whoever_has_waited_longest(school):
    save_game(school.club.pk, school.teacher, {"length": "match", "last_turn": True})
    tablet = station(school, hands=2)
    first = begin(tablet, school.ada, school.cy)
    assert go_on(tablet, first) == first, "it is not over yet"
    assert "Next hand" in tablet.get(f.play(first).get_absolute_url()).text
    second = go_on(tablet, first)
    assert go_on(tablet, first) == second != first, "a second tap deals no more"
    assert "Who is next?" in tablet.get(f.play(second).get_absolute_url()).text
    assert go_on(tablet, second) is go_on(tablet, second) is None
    assert (called(tablet), who(tablet), first.length) == (["Bo", "Dee"], None, "hand")
    Station.objects.update(hands=1)
    go_on(tablet, f.play(begin(tablet, school.dee)))  # Bo is off sick
    assert called(tablet) == ["Eve"]


def test_two_stations_call_different_children_and_the_teacher_can_choose(school):
    one, other = station(school), station(school)
    game = begin(other, school.bo)
    go_on(one, f.play(begin(one, school.ada)))
    go_on(other, f.play(game))
    assert (called(one), called(other)) == (["Cy"], ["Dee"])
    teacher = f.client_of(school.teacher)
    teacher.post(f"/clubs/{school.club.pk}/stations/call/", {"pupil": school.dee.pk})
    go_on(one, f.play(begin(one, school.cy)))
    assert called(one) == ["Dee"]


def test_the_board_shows_who_has_finished_a_hand_this_week(school):
    tablet = station(school)
    last_week = f.play(begin(tablet, school.eve))
    Game.objects.filter(pk=last_week.pk).update(finished_at=timezone.now() - timedelta(days=7))
    f.play(begin(tablet, school.ada, school.bo))
    begin(tablet, school.cy)
    board = f.client_of(school.teacher).get(f"/clubs/{school.club.pk}/board/").text
    roll = re.findall(r'<li id="player-(\d+)"(.*?)</li>', board)
    assert {int(pk) for pk, html in roll if "had-turn" in html} == {school.ada.pk, school.bo.pk}
    assert not is_here(school.cy), "or a round would take the tablet from under them"


def test_a_game_that_was_left_can_be_carried_on_until_it_is_put_away(school):
    game = begin(tablet := station(school), school.ada, school.bo)
    assert game.code in tablet.get("/", follow=True).text
    stations.tidy(timezone.now() + timedelta(minutes=14))
    assert not f.fresh(game).is_over
    stations.tidy(timezone.now() + timedelta(minutes=16))
    assert (f.fresh(game).status, who(tablet)) == ("aborted", None)
    assert tablet.get(game.get_absolute_url())["Location"] == "/station/"
    left = begin(tablet, school.cy)
    begin(tablet, school.dee)
    assert f.fresh(left).status == "aborted"


def test_it_has_a_pupils_rights_and_the_gate_does_not_end_it(school):
    game = f.play(begin(tablet := station(school), school.ada, school.bo))
    club = f"/clubs/{school.club.pk}/"
    for address in (f"{club}report/", f"{club}stations/", "/lobby/", "/card-sets/"):
        assert tablet.get(address)["Location"].startswith("/grown-ups/")
    assert tablet.post(f"{club}round/start/").status_code == 403
    at_home(school.ada).post(f"/t/{game.code}/rematch/")
    assert Game.objects.count() == 1
    tablet.post("/grown-ups/", {"question": signed_question(12, 3), "answer": "36"})
    for address in (f"{club}report/", "/lobby/", "/accounts/signup/", "/quick/"):
        assert tablet.post(address)["Location"] == "/station/"
    assert "station.js" in tablet.get("/station/about/").text
    assert "Ada" in tablet.get("/", follow=True).text


def test_a_teachers_login_on_it_is_short(school):
    tablet = station(school)
    tablet.post("/grown-ups/", {"question": signed_question(12, 3), "answer": "36"})
    tablet.post("/accounts/login/", {"username": "Tess", "password": f.PASSWORD})
    assert 'name="leave"' in tablet.get(f"/clubs/{school.club.pk}/stations/").text
    assert tablet.session.get_expiry_age() <= 15 * 60
    tablet.post("/station/next/", {"leave": "yes"})
    assert who(tablet) is None


def test_a_child_plays_at_one_station_at_a_time(school):
    one, other = station(school), station(school)
    game, own = begin(one, school.ada, school.bo), begin(other, school.cy)
    assert (
        "Bo is playing at another station" in other.post("/station/", {"pupil": school.bo.pk}).text
    )
    assert (f.fresh(own).is_over, who(other)) == (False, school.cy)
    Game.objects.update(active_at=timezone.now() - timedelta(minutes=3))
    begin(other, school.bo)
    assert (f.fresh(game).status, who(one)) == ("aborted", None)


def test_its_code_can_be_typed_where_a_doors_is(school):
    code = stations.open_station(school.club.pk, school.teacher, 1, 1).code
    assert "Make this tablet a station" in Client().get("/in/", {"code": code}, follow=True).text


@pytest.mark.parametrize("how", ["leader", "term", "closing"])
def test_its_end_stops_its_game_and_its_login(school, how):
    game = begin(tablet := station(school), school.ada, school.bo)
    if how == "leader":
        stations.end_station(school.club.pk, school.teacher, Station.objects.get().pk)
    elif how == "term":
        stations.tidy(timezone.now() + timedelta(days=121))
    else:
        membership.close_club(school.club.pk, school.teacher)
    assert (f.fresh(game).is_over, who(tablet), Station.objects.count()) == (True, None, 0)
    reply = tablet.post("/station/", {"pupil": school.ada.pk})
    assert (reply.status_code, "Ada" in reply.text) == (410, False)


@pytest.mark.parametrize("gone", ["ada", "bo"])
def test_it_goes_on_when_one_of_its_players_is_removed(school, gone):
    game = begin(tablet := station(school, hands=3), school.ada, school.bo)
    membership.remove_member(school.club.pk, school.teacher, getattr(school, gone).pk)
    assert "Play on" not in tablet.get("/station/").text
    assert go_on(tablet, game) is None
    assert begin(tablet, school.cy).status == "playing"


def test_a_class_whose_teacher_is_banned_shows_no_faces(school):
    tablet = station(school)
    moderation.ban(school.teacher)
    assert "Ada" not in without_tokens(tablet.get("/station/").text)


def test_it_needs_no_invitation(school, settings):
    settings.TRASH_INVITATION_ONLY = True
    game = begin(tablet := station(school), school.ada)
    assert tablet.get(game.get_absolute_url()).status_code == 200
    go_on(tablet, f.play(game))
    assert "Please fetch" in tablet.get("/", follow=True).text


@pytest.mark.parametrize("form", [{"days": 121, "hands": 1}, {"days": 7, "hands": 0}, {}])
def test_it_lasts_a_term_at_most(school, form):
    address = f"/clubs/{school.club.pk}/stations/"
    assert "not a choice" in f.client_of(school.teacher).post(address, form, follow=True).text
    assert not Station.objects.exists()
