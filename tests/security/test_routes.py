"""Walks every route in every role, and holds the site to tests/security/access.py."""

import re

import pytest
from django.urls import get_resolver

from games.services.tables.events import reacted
from tests.security import school
from tests.security.access import RULES, SEATED, STAFF, STOP_ALERTS
from tests.security.school.roles import CLASS, PUPIL
from tests.security.world import EMAIL, PUPILS_NAME, ROLES, SCHOOL_ROLES, TYPED_NAME

# Addresses that hold a door's code or a card's token.
WAYS_INTO_CLASS = re.compile(r"/(in|card)/[^/?]+/")


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if hasattr(entry, "url_patterns") else [route]


def rules_for(role):
    return school.RULES if role in SCHOOL_ROLES and role not in PUPIL else RULES


def secrets_from(role, world, address):
    """What a reply to this address must not hold."""
    secrets = [world.running.read_state().seed, world.host.password]
    secrets += [key for owner, key in world.sessions.items() if owner != role]
    if role not in ("host", "superuser"):
        secrets.append(EMAIL)
    if role not in SEATED:
        links = [world.club.invitation]
        if role != "superuser" or not address.startswith("/admin/"):
            tables = world.waiting, world.running, world.finished, world.club_table
            links += [table.code for table in tables]
        secrets += [link for link in links if link not in address]
    if world.waiting.code not in address and world.running.code not in address:
        secrets.append(TYPED_NAME)
    if role not in CLASS and not WAYS_INTO_CLASS.match(address):
        secrets.append(PUPILS_NAME)
    return secrets


def leaks(outcome, role, world, address):
    found = [secret for secret in secrets_from(role, world, address) if secret in outcome.shown]
    return [f"{address} gives away {secret}" for secret in found]


def test_every_route_has_a_rule():
    assert {rule.route for rule in RULES} == set(routes(get_resolver()))


@pytest.mark.parametrize("role", ROLES + SCHOOL_ROLES)
def test_a_get_shows_what_this_role_may_see_and_changes_nothing(world, role):
    wrong = []
    for rule in rules_for(role):
        address = f"{world.path(rule)}?{world.fill(rule.query)}"
        # With the form in the address too, in case a view should read it from there.
        query = {} if rule.query else world.form(rule)
        outcome = world.attempt(world.client(role).get, address, query)
        if rule.words and (world.fill(rule.words) in outcome.shown) != (role in rule.seen_by):
            wrong.append(f"{address} {'hides' if role in rule.seen_by else 'shows'} {rule.words}")
        if outcome.changes:
            wrong.append(f"{address} changes {outcome.changes}")
        wrong += leaks(outcome, role, world, address)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("role", ROLES + SCHOOL_ROLES)
def test_a_post_does_what_this_role_may_do_and_nothing_else(world, role):
    wrong = []
    for rule in rules_for(role):
        address = world.path(rule)
        outcome = world.attempt(world.client(role).post, address, world.form(rule))
        if role in rule.done_by and rule.model not in outcome.changes:
            wrong.append(f"{address} is refused")
        if rule.model and role not in rule.done_by and outcome.changes:
            wrong.append(f"{address} changes {outcome.changes}")
        if not rule.model and outcome.changes and not is_acted_on(rule.route):
            wrong.append(f"{address} is no action, and changes {outcome.changes}")
        wrong += leaks(outcome, role, world, address)
    assert not wrong, "\n".join(wrong)


def is_acted_on(route):
    return any(rule.route == route and rule.done_by for rule in RULES)


def test_every_post_needs_its_csrf_token(world):
    wrong = []
    for rule in RULES:
        if rule.route == STOP_ALERTS:
            continue  # mail programs and notifications post to it, and its signed link is the token
        role, address = min(rule.done_by or STAFF), world.path(rule)
        without_token = world.client(role, with_token=False).post, {}
        from_elsewhere = world.client(role).post, {"Origin": "http://elsewhere.test"}
        for post, headers in (without_token, from_elsewhere):
            outcome = world.attempt(post, address, world.form(rule), headers=headers)
            if outcome.changes or outcome.response.status_code != 403:
                wrong.append(f"{address} {headers}")
    assert not wrong, "\n".join(wrong)


def test_a_banned_user_gets_in_only_as_a_new_guest(world):
    for rule in RULES:
        if "banned" in rule.done_by:
            client = world.client("banned")
            outcome = world.attempt(client.post, world.path(rule), world.form(rule))
            assert outcome.response.wsgi_request.user != world.banned, rule.route


def test_only_someone_with_a_seat_can_react(world):
    heard_from = set()

    def hear(**_):
        heard_from.add(role)

    reacted.connect(hear)
    for role in ROLES:
        world.client(role).post(f"/t/{world.running.code}/react/", {"react": "wave"})
    reacted.disconnect(hear)
    assert heard_from == SEATED
