"""Getting in by the door, and passing a tablet on."""

import logging
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.classes.queries.pupils import LESSON, Tablet
from games.classes.services import logins
from games.models import Club, Game, KeepOffer, Membership, PupilLogin
from games.people.queries.sessions import is_current, login_by_cookie
from games.people.views.handover import signed_question
from games.rounds.services import leading
from games.tools import limits
from tests.classes.tablets import School, at_home, card_of, is_here, offered, who
from tests.support import factories as f
from tests.support.forms import form_on, same_browser
from tests.support.racing import race
from trash_site.logs import SafeFormatter

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    return School()


def age_logins(by):
    PupilLogin.objects.update(began_at=F("began_at") - by)


def test_a_tap_on_a_face_logs_in_and_arrives(school):
    assert offered(Client().get(school.link)) == {"Ada": False, "Bo": False, "Cy": False}
    assert who(school.tablet_of(school.bo)) == school.bo
    assert is_here(school.bo)
    assert [each.user for each in Membership.objects.filter(is_in=True)] == [school.bo]


def test_an_open_door_keeps_its_code_and_the_next_opening_has_another(school):
    first = school.link
    school.open()
    assert school.link == first
    school.close()
    school.open()
    assert school.link != first


@pytest.mark.parametrize("how", ["closed", "timed out", "reopened"])
def test_a_code_that_is_over_names_nobody_and_lets_nobody_in(school, how):
    link, tablet = school.link, Client()
    tablet.get(link)
    if how == "timed out":
        Club.objects.update(door_closes_at=timezone.now())
    else:
        school.close()
    if how == "reopened":
        school.open()
    for address in (link, "/in/"):
        for page in (tablet.get(address), tablet.post(address, {"pupil": school.ada.pk})):
            assert ">Ada<" not in page.text
            assert "Kestrel" not in page.text
    assert who(tablet) is None
    assert tablet.get(link, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_guessing_locks_out_the_guesser_and_an_old_code_locks_out_nobody(school):
    guesser, tablet = Client(), Client()
    for _ in range(limits.OWN_WRONG_CODES.most + 1):
        assert tablet.get("/in/ACDE-3479-HJKM/").status_code == 410
    for one in "ACDEFHJ":
        for other in "347":
            guesser.get(f"/in/ACDE-3479-HJ{one}{other}/")
    assert guesser.get(school.link).status_code == 429
    assert tablet.get(school.link).status_code == 200


def test_a_code_can_be_typed_carelessly(school, client):
    typed = school.link.split("/")[2].lower().replace("-", " ")
    assert client.get("/in/", {"code": typed})["Location"] == school.link
    assert client.get("/in/", {"code": "\0é/"}).status_code == 410


def test_a_code_stays_out_of_the_log(school):
    record = logging.makeLogRecord({"msg": f"Conflict: {school.link}"})
    assert SafeFormatter().format(record).endswith("Conflict: /in/.../")


def test_a_face_that_is_in_is_taken(school):
    school.tablet_of(school.ada)
    second = school.tablet_of(school.bo)
    refusal = second.post(school.link, {"pupil": school.ada.pk})
    assert refusal.status_code == 409
    assert offered(refusal) == {"Ada": True, "Bo": False, "Cy": False}
    assert who(second) == school.bo


@pytest.mark.django_db(transaction=True)
def test_of_two_tablets_that_race_one_wins(school):
    tablets = [Tablet(key, school.club.pk, school.club.door_code) for key in "ab"]
    found = race(*(lambda each=each: logins.pick(each, str(school.ada.pk)) for each in tablets))
    assert {type(each) for each in found} == {PupilLogin, logins.Taken}


def test_yesterdays_tablet_gives_way_and_a_card_at_home_stays(school):
    yesterdays, home = school.tablet_of(school.ada), at_home(school.ada)
    school.close()
    age_logins(timedelta(days=1))
    school.open()
    todays = school.tablet_of(school.ada)
    assert [who(each) for each in (yesterdays, home, todays)] == [None, school.ada, school.ada]


def test_an_undo_sends_that_tablet_back_to_the_faces(school):
    tablet, home = school.tablet_of(school.ada), at_home(school.ada)
    login, table = login_by_cookie(tablet.session.session_key), tablet.post("/play/")["Location"]
    logins.undo_pick(school.club.pk, school.teacher, school.ada.pk)
    assert not is_current(login)
    assert not is_here(school.ada)
    assert offered(tablet.get(table, follow=True)) == {"Ada": False, "Bo": False, "Cy": False}
    assert who(home) == school.ada
    school.close()
    assert "Scan the code" in tablet.get("/", follow=True).text


def test_a_removed_pupils_tablet_goes_back_to_the_faces(school):
    tablet = school.tablet_of(school.ada)
    school.ada.delete()
    assert list(offered(tablet.get("/", follow=True))) == ["Bo", "Cy"]
    school.club.delete()
    assert "Scan the code" in tablet.get("/", follow=True).text


def test_not_me_frees_the_face_and_the_tablet_forgets_it(school):
    tablet = school.tablet_of(school.ada)
    assert "Not me" in tablet.get("/").text
    tablet.post("/next-player/", {"mistake": ""})
    assert not is_here(school.ada)
    assert not offered(Client().get(school.link))["Ada"]
    school.close()
    assert not offered(tablet.get("/in/"))


def test_a_double_tap_logs_in_once(school):
    tablet = Client(enforce_csrf_checks=True)
    fields = form_on(tablet, school.link, school.link) | {"pupil": school.ada.pk}
    same_browser(tablet).post(school.link, fields)
    tablet.post(school.link, fields)
    assert who(tablet) == school.ada
    assert PupilLogin.objects.count() == 1


@pytest.mark.parametrize("gets_first_reply", [False, True])
def test_taps_on_two_faces_take_only_the_second(school, gets_first_reply):
    tablet = Client(enforce_csrf_checks=True)
    fields = form_on(tablet, school.link, school.link)
    first = tablet if gets_first_reply else same_browser(tablet)
    first.post(school.link, fields | {"pupil": school.ada.pk})
    tablet.post(school.link, fields | {"pupil": school.bo.pk})
    assert who(tablet) == school.bo
    assert not is_here(school.ada)
    assert offered(Client().get(school.link)) == {"Ada": False, "Bo": True, "Cy": False}


def test_a_guest_who_would_lose_children_or_a_class_is_refused(school):
    parent, teacher = f.child(f.guest()).guardian, f.guest()
    Membership.objects.create(club=school.club, user=teacher, is_helper=True)
    for guest in (parent, teacher):
        browser = f.client_of(guest)
        page = browser.post(school.link, {"pupil": school.ada.pk, "leave": "yes"})
        assert "Not in this browser" in page.text
        assert who(browser) == guest


def test_a_tablet_passes_on_and_after_closing_only_among_those_who_had_it(school):
    tablet = school.tablet_of(school.ada)
    assert list(offered(tablet.post("/next-player/", follow=True))) == ["Ada", "Bo", "Cy"]
    assert not is_here(school.ada)
    tablet.post("/in/", {"pupil": school.bo.pk})
    school.close()
    assert offered(tablet.post("/next-player/", follow=True)) == {"Ada": False, "Bo": False}
    assert tablet.post("/in/", {"pupil": school.cy.pk}).status_code == 409
    age_logins(LESSON / 2)
    tablet.post("/in/", {"pupil": school.ada.pk})
    assert (who(tablet), is_here(school.ada), is_here(school.bo)) == (school.ada, True, False)
    age_logins(LESSON / 2)
    assert not offered(tablet.post("/next-player/", follow=True))


def test_a_card_leads_to_no_classmate_even_on_a_class_tablet(school):
    browser = at_home(school.ada, school.tablet_of(school.bo))
    assert not is_here(school.bo)
    assert "Next player" not in browser.get("/").text
    assert not offered(browser.post("/next-player/", follow=True))
    browser.post("/in/", {"pupil": school.bo.pk})
    assert who(browser) is None


@pytest.mark.parametrize("is_vacant", [False, True])
def test_the_gate_takes_a_tablet_out_of_the_class(school, is_vacant):
    tablet = school.tablet_of(school.ada)
    if is_vacant:
        tablet.post("/next-player/")
    assert "out of the class" in tablet.get("/grown-ups/").text
    tablet.post("/grown-ups/", {"question": signed_question(12, 3), "answer": "36"})
    assert not is_here(school.ada)
    assert tablet.get("/").templates[0].name == "home/first_visit.html"


def test_without_javascript_the_home_page_keeps_a_pupil_here_and_finds_their_table(school):
    tablet = school.tablet_of(school.ada)
    school.tablet_of(school.bo)
    school.ada.memberships.update(here_until=None)
    assert 'url=/?waiting"' in tablet.get("/?waiting").text
    leading.start_round(school.club.pk, school.teacher, None)
    table = Game.objects.get(seats__user=school.ada).get_absolute_url()
    assert tablet.get("/?waiting")["Location"] == table
    assert tablet.get("/").text.count(f'href="{table}"') == 1


def test_no_page_asks_about_each_pupil(school):
    tablet, teacher = school.tablet_of(school.ada), f.client_of(school.teacher)

    def queries():
        with CaptureQueriesContext(connection) as asked:
            tablet.get("/"), tablet.get(school.link), teacher.get(f"/clubs/{school.club.pk}/cards/")
        return len(asked)

    few = queries()
    for _ in range(5):
        f.pupil(school.club)
    assert queries() == few


@pytest.mark.django_db(transaction=True)
def test_tablets_that_change_hands_at_once_wait_for_nobody_for_ever(school):
    """Two go between two classes, opposite ways. A third has an account with a guest on offer."""
    zed = f.pupil(f.club(), "Zed")
    for _ in range(4):
        guest, account = f.guest(), f.account()
        f.finished(guest, "easy")
        family = f.client_of(guest)
        family.post("/accounts/login/", {"username": account.username, "password": f.PASSWORD})
        assert KeepOffer.objects.exists()
        changes = ((at_home(school.ada), zed), (at_home(zed), school.ada), (family, school.bo))
        race(*(partial(tablet.post, card_of(pupil), {"leave": "yes"}) for tablet, pupil in changes))
        assert all(who(tablet) == pupil for tablet, pupil in changes)
        assert not KeepOffer.objects.exists()
