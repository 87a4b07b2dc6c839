import re

from django.test import Client

from games.family.queries.members import family_of
from tests.people.helpers import logged_in_id
from tests.support import factories as f

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)"}


def scan(link, browser=None, **fields):
    """One scan and one tap."""
    browser = browser or Client(headers=IPHONE)
    browser.get(link, follow=True)
    browser.post("/card/", fields)
    return browser


def phone_of(person):
    phone = scan(f.link_of(person))
    assert logged_in_id(phone) == person.pk
    return phone


def page_of(person):
    return f"/household/grown-ups/{person.pk}/"


def place_in(head):
    return f"/household/place/{family_of(head.pk).pk}/"


def leave(browser, head):
    return browser.post(f"{place_in(head)}leave/", {"current_password": f.PASSWORD})


def words(page):
    """As they are read."""
    return " ".join(re.sub(r"<[^>]*>", " ", page.text.partition("<body")[2]).split())


def is_in_family(head, person):
    return family_of(head.pk).memberships.filter(user=person).exists()
