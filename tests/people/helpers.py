import re

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore

from games.people.services.guest_merge import bring_along
from games.people.views.guest_merge import GUEST_ON_OFFER
from tests.support.factories import PASSWORD

NEW_PASSWORD = "purple otter socks"


def sign_up(client, name="Ada", password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password": password, **more})


def log_in(client, name, password=PASSWORD, address="127.0.0.1", **more):
    data = {"username": name, "password": password, **more}
    return client.post("/accounts/login/", data, REMOTE_ADDR=address)


def logged_in_id(client):
    user_id = client.session.get(SESSION_KEY)
    return user_id and int(user_id)


def offer_guest(guest, account, session_key):
    """As if this session of the account's had been the guest's."""
    assert bring_along(guest, account)
    session = SessionStore(session_key)
    session[GUEST_ON_OFFER] = guest.pk
    session.save()


def solved(page, *, rightly=True):
    """The fields that answer a page's sum."""
    one, other = map(int, re.search(r"What is (\d+) × (\d+)", page.text).groups())
    question = re.search(r'name="question" value="([^"]+)"', page.text)[1]
    return {"question": question, "answer": f" {one * other + (not rightly)} "}


def pass_gate(client, *, rightly=True, **more):
    return client.post("/grown-ups/", solved(client.get("/grown-ups/"), rightly=rightly) | more)
