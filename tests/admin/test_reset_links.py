"""Only a serving superuser's link opens an account, and its owner is told."""

import re

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from games.accounts.models import User
from games.people.services import accounts
from tests.admin.support import GROUPS, confirm
from tests.support import factories as f

ISSUED, USED = "an admin made a reset link", "changed with a reset link from an admin"
NEW = {"password": "a brand new phrase"}


@pytest.fixture
def ann(db):
    return f.account("Ann", email="ann@example.com")


def link_for(user, admin):
    return re.search(r'id="reset-link">([^<]+)', confirm(admin, "reset-link", user).text)[1]


def test_no_group_can_be_given_the_right(admin):
    assert "reset link" not in admin.get(f"{GROUPS}add/").text


@pytest.mark.parametrize(
    "end",
    [
        lambda root: User.objects.filter(pk=root.pk).update(is_superuser=False),
        lambda root: User.objects.filter(pk=root.pk).update(is_active=False),
        accounts.delete_account,
    ],
    ids=["demoted", "banned", "deleted"],
)
def test_a_link_ends_with_its_issuers_rights(admin, root, ann, end):
    link = link_for(ann, admin)
    end(root)
    for tried in (link, link.replace(f"/{root.pk}-", "/0-")):
        assert Client().post(tried, NEW).status_code == 410


def test_a_link_that_a_moderator_kept_from_an_earlier_release_is_dead(ann):
    token = default_token_generator.make_token(ann)
    for tried in (token, f"0-{token}"):
        assert Client().post(f"/accounts/reset/{ann.pk}/{tried}/", NEW).status_code == 410


def test_the_owner_is_told_on_each_device_and_the_holder_cannot_hide_it(admin, ann):
    phone, laptop, holder = f.client_of(ann), f.client_of(ann), Client()
    link = link_for(User.objects.get(pk=ann.pk), admin)
    assert [ISSUED in device.get("/").text for device in (phone, phone, laptop)] == [1, 0, 1]
    assert USED not in holder.post(link, NEW, follow=True).text
    assert USED in holder.get("/accounts/settings/").text
    assert USED in phone.get("/").text
    assert USED not in Client().get("/").text


def test_the_owner_is_told_by_mail_which_holds_no_link(
    admin, ann, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.TRASH_MAIL_CONFIGURED = True
    with django_capture_on_commit_callbacks(execute=True):
        link = link_for(ann, admin)
    Client().post(link, NEW)
    issued, used = mailoutbox
    assert issued.to == used.to == [ann.email]
    assert (ISSUED in issued.body, USED in used.body, "/reset/" in issued.body) == (1, 1, 0)
