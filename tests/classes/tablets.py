"""Browsers at a class's door."""

from django.test import Client

from games.classes.display import door_link
from games.classes.services import logins
from games.people.queries.login_cards import login_card_token
from tests.support import factories as f


class School:
    def __init__(self):
        self.teacher = f.account("Tess")
        self.club = f.club(self.teacher, "Class Kestrel")
        self.ada, self.bo, self.cy = (f.pupil(self.club, name) for name in ("Ada", "Bo", "Cy"))
        self.open()

    def open(self):
        logins.open_door(self.club.pk, self.teacher)
        self.club.refresh_from_db()
        self.link = door_link("", self.club)

    def close(self):
        logins.close_door(self.club.pk, self.teacher)

    def tablet_of(self, pupil, tablet=None):
        tablet = tablet or Client()
        tablet.get(self.link)
        assert tablet.post(self.link, {"pupil": pupil.pk}).status_code == 302
        return tablet


def card_of(pupil):
    return f"/card/{login_card_token(pupil.memberships.get())}/"


def at_home(pupil, browser=None):
    browser = browser or Client()
    assert browser.post(card_of(pupil)).status_code == 302
    return browser


def who(browser):
    user = browser.get("/rules/").context["user"]
    return user if user.pk else None


def is_here(pupil):
    return pupil.memberships.get().here_until is not None


def offered(response):
    """Each face's name, and whether it is taken."""
    faces = response.context.get("faces") or []
    return {face.membership.user.nickname: face.is_taken for face in faces}
