"""Walks every route in every role, and holds the site to tests/security/access.py."""

import functools
import re

import pytest
from django.urls import get_resolver

from games.clubs.services import membership
from games.models import Club
from games.tables.signals import reacted
from games.tools.codes import spaced
from tests.security import school
from tests.security.access import CHILDREN, RULES, SEATED, STAFF, STOP_ALERTS, rules_for
from tests.security.rule import club
from tests.security.school.roles import CLASS, LEADERS, PUPIL, TEACHER
from tests.security.world import EMAIL, PUPILS_NAME, ROLES, SCHOOL_ROLES, TYPED_NAME, stored_rows
from tests.support import factories as f

# Addresses that hold a door's code or a card's token.
WAYS_INTO_CLASS = re.compile(r"/(in|card)/[^/?]+/")


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if hasattr(entry, "url_patterns") else [route]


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
    if role not in LEADERS:
        code = world.open_class.door_code
        ways_in = [world.pupils_card, world.classroom.invitation, code, spaced(code)]
        secrets += [way for way in ways_in if way not in address and code not in address]
    return secrets


def leaks(outcome, role, world, address):
    shown = outcome.shown
    found = [secret for secret in secrets_from(role, world, address) if secret in shown]
    return [f"{address} gives away {secret}" for secret in found]


def asking_once(world, send):
    """Several rules speak of the same request."""
    attempt = functools.cache(lambda address, form: world.attempt(send(), address, dict(form)))
    return lambda address, form: attempt(address, tuple(form.items()))


def model_changed_by(role, rule):
    """A child's choice of sounds or language is for now, and leaves their grown-up's alone."""
    is_for_now = rule.route == "language/" or (
        rule.route.endswith("preferences/") and role in CHILDREN
    )
    return "Session" if is_for_now and role in CHILDREN | PUPIL else rule.model


def test_every_route_has_a_rule():
    assert {rule.route for rule in RULES} == set(routes(get_resolver()))


@pytest.mark.parametrize("role", ROLES + SCHOOL_ROLES)
def test_a_get_shows_what_this_role_may_see_and_changes_nothing(world, role):
    get, wrong = asking_once(world, lambda: world.client(role).get), []
    for rule in rules_for(role):
        address = f"{world.path(rule)}?{world.fill(rule.query)}"
        # With the form in the address too, in case a view should read it from there.
        query = {} if rule.query else world.form(rule)
        outcome = get(address, query)
        if rule.words and (world.fill(rule.words) in outcome.shown) != (role in rule.seen_by):
            wrong.append(f"{address} {'hides' if role in rule.seen_by else 'shows'} {rule.words}")
        if outcome.changes:
            wrong.append(f"{address} changes {outcome.changes}")
        wrong += leaks(outcome, role, world, address)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("role", ROLES + SCHOOL_ROLES)
def test_a_post_does_what_this_role_may_do_and_nothing_else(world, role):
    post, wrong = asking_once(world, lambda: world.client(role).post), []
    for rule in rules_for(role):
        address = world.path(rule)
        outcome = post(address, world.form(rule))
        if role in rule.done_by and model_changed_by(role, rule) not in outcome.changes:
            wrong.append(f"{address} is refused")
        if rule.model and role not in rule.done_by and outcome.changes:
            wrong.append(f"{address} changes {outcome.changes}")
        if not rule.model and outcome.changes and not is_acted_on(rule.route):
            wrong.append(f"{address} is no action, and changes {outcome.changes}")
        wrong += leaks(outcome, role, world, address)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("kind", ["pupil", "family's child", "grown-up"])
def test_being_in_the_very_club_gives_nobody_a_leaders_rights(world, kind):
    """Most roles are strangers to most classes, and would be refused for that alone."""
    rules = [
        rule
        for rule in school.RULES
        if rule.route.startswith(club("")) and (rule.seen_by | rule.done_by) in (LEADERS, TEACHER)
    ]
    # What any member may do, by the rules of CLUBS. A class's pupil may not leave it.
    open_to_members = {"grown-up": [club(""), club("about/"), club("leave/")]}.get(kind, [])
    rules = [rule for rule in rules if rule.route not in open_to_members]
    rules = [rule for rule in rules if rule.route != club("cups/<int:cup_id>/")]
    for at in {rule.at[0] for rule in rules}:
        member = join_as(kind, Club.objects.get(pk=world.fill(at)))
        world.sessions[at] = f.client_of(member).session.session_key
    world.rows, wrong = stored_rows(), []
    for rule in rules:
        client, address = world.client(rule.at[0]), world.path(rule)
        if rule.words and world.fill(rule.words) in world.attempt(client.get, address).shown:
            wrong.append(f"{address} shows {rule.words}")
        if changes := world.attempt(client.post, address, world.form(rule)).changes:
            wrong.append(f"{address} changes {changes}")
    assert len(rules) > 25
    assert not wrong, "\n".join(wrong)


def join_as(kind, class_):
    if kind == "pupil":
        return f.pupil(class_)
    f.member(class_, grown_up := f.account())
    if kind == "grown-up":
        return grown_up
    membership.bring_child(class_.pk, grown_up, (child := f.child(grown_up)).pk)
    return child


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
