"""Whatever is sent to any route: no 500, and no change unless it made sense."""

from urllib.parse import quote_from_bytes, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.security import school
from tests.security.access import RULES, roles_for
from tests.security.rule import club
from tests.security.world import CSRF_TOKEN

# No field takes one of these.
IMPOSSIBLE = ["\0", "1\0", "9" * 5000, "-" + "9" * 300, "<b>" * 200, "e" + "\u0301" * 3000]
ODD = [
    *IMPOSSIBLE,
    *("", " ", "0", "-1", "1.5", "1e9", "NaN", "٣", "²", "on", "None", "%", "..", "\r\nX: y"),
    *(
        str(2**31),
        str(2**63),
        "\u202e",
        "\ufffd",
        "😀",
        "ß",
        "İ",
        "'\"\\",
        "{0}%s",
        "//[",
        "__all__",
    ),
]
texts = st.sampled_from(ODD) | st.text(max_size=30)
latin_1 = st.text(st.characters(max_codepoint=255), max_size=30) | st.sampled_from(
    [text for text in ODD if text.isascii()]
)

ACTIONS = [rule for rule in RULES if rule.done_by]
FIELDS = sorted(
    {name for rule in RULES for name in rule.form}
    | {"next", "starts", "is_rated", "is_public", "last_turn", "auto_wild", "full_match", "groups"}
    | {"action", "_selected_action", "select_across", "index", "permissions", "_popup"}
    | {
        "over_days",
        "players",
        "mistake",
        "layout",
        "edit",
        "colour",
        "child",
        "card_set",
    }
)
PARAMETERS = [
    *("page", "open", "watch", "edition", "length", "stakes", "code", "link", "next", "member"),
    *("move", "deal", "jump", "reveal", "revision", "refresh", "board", "period", "against"),
    *("pupil", "waiting"),
]
ADMIN_PARAMETERS = [
    *("q", "p", "o", "moves", "status", "date", "player", "rated", "state", "kind", "banned"),
    *("_changelist_filters", "_to_field", "_popup"),
]
PARAMETERS += ADMIN_PARAMETERS
HEADERS = [
    *("Cookie", "Host", "Origin", "Referer", "Accept", "Accept-Encoding", "User-Agent"),
    *("X-CSRFToken", "X-Forwarded-For", "HX-Request", "HX-Current-URL", "HX-Target"),
]
rules = st.sampled_from(RULES)
quickly = settings(max_examples=100)


def best_placed(rule):
    """The role that gets furthest into the view."""
    allowed = rule.done_by or rule.seen_by
    if rule in school.RULES and (not allowed or "teacher" in allowed):
        return "teacher"
    return min(allowed or ["host"])


def assert_harmless(outcome, what=""):
    assert outcome.response.status_code < 500, what
    assert not outcome.changes, what


def test_an_impossible_value_in_any_field_changes_nothing(world):
    for rule in ACTIONS:
        # Any text ticks a box, or presses a button that has no value.
        for field in world.form(rule).keys() - {"confirmed", "is_staff", "renew", "no"}:
            if field == "post" and rule.route.endswith("/change/"):
                continue  # Django's own form, which asks for no confirmation
            if (rule.route, field) == ("accounts/logout/", "leave"):
                continue  # only a guest with something to lose is asked
            for value in IMPOSSIBLE:
                form = world.form(rule) | {field: value}
                # Not as a visitor or guest, who has no password to get wrong.
                role = "host" if "current_password" in form else best_placed(rule)
                outcome = world.attempt(world.client(role).post, world.path(rule), form)
                assert_harmless(outcome, (rule.route, field, value[:20]))


@quickly
@given(st.sampled_from(ACTIONS), st.dictionaries(st.sampled_from(FIELDS), texts), st.data())
def test_no_form_is_a_server_error_or_a_way_round_a_right(world, rule, extra, data):
    role = data.draw(st.sampled_from(sorted(roles_for(rule))))
    form = world.form(rule) | extra
    for field in world.form(rule):
        form[field] = data.draw(st.just(form[field]) | st.lists(texts, max_size=2))
    headers = {"HX-Request": data.draw(st.sampled_from(["true", ""]))}
    for sender in (role, best_placed(rule)):
        post = world.client(sender).post
        outcome = world.attempt(post, world.path(rule), form, headers=headers)
        assert outcome.response.status_code < 500
        assert not outcome.changes or sender in may_post_to(rule)


@pytest.mark.parametrize("by_htmx", ["", "true"])
def test_no_odd_value_in_a_form_of_the_schools_is_a_server_error(world, by_htmx):
    """Chance alone would bring few of these fields to the form that reads them."""
    optional = {
        "players/": ("layout", "edit"),
        "players/add/": ("names", "layout"),
        "players/<int:pupil_id>/": ("colour",),
        "set-up/": ("wild", "style", "head_start", "child"),
        "cups/new/": ("over_days", "players", "seen"),
        "round/end/": ("seen",),
    }
    for rule in school.RULES:
        if not (rule.done_by or (rule.form and not rule.model)):
            continue
        post, form = world.client(best_placed(rule)).post, world.form(rule)
        for field in (*rule.form, *optional.get(rule.route.removeprefix(club("")), ())):
            for odd in ("\0", "²", "-1", str(2**63)):
                sent, headers = form | {field: odd}, {"HX-Request": by_htmx}
                outcome = world.attempt(post, world.path(rule), sent, headers=headers)
                assert outcome.response.status_code < 500, (rule.route, field, odd)


def may_post_to(rule):
    return {role for r in ACTIONS if (r.route, r.at) == (rule.route, rule.at) for role in r.done_by}


@quickly
@given(
    st.sampled_from([rule for rule in ACTIONS if {"username", "move", "speed"} & rule.form.keys()]),
    st.sampled_from(
        [
            *("application/x-www-form-urlencoded", "application/json", "text/plain", ""),
            *("multipart/form-data", "multipart/form-data; boundary=B"),
        ]
    ),
    st.binary(max_size=60),
)
def test_a_body_that_is_no_form_changes_nothing(world, rule, kind, body):
    send = world.client(best_placed(rule)).generic
    outcome = world.attempt(send, "POST", world.path(rule), body, kind)
    assert outcome.response.status_code < 500
    assert not outcome.changes or rule.route.endswith("start/")  # which needs no form


@pytest.mark.parametrize("method", ["PUT", "PATCH", "DELETE", "OPTIONS", "HEAD"])
def test_other_methods_change_nothing(world, method):
    for rule in ACTIONS:
        send, kind = world.client(best_placed(rule)).generic, "application/x-www-form-urlencoded"
        outcome = world.attempt(send, method, world.path(rule), urlencode(world.form(rule)), kind)
        assert_harmless(outcome, rule.route)


@quickly
@given(
    st.sampled_from([rule for rule in RULES if rule.at]),
    st.sampled_from(ODD).map(str.encode) | st.binary(min_size=1, max_size=12),
    st.data(),
)
def test_an_odd_part_of_a_path_changes_nothing(world, rule, odd, data):
    at = list(rule.at)
    # After these digits, it is no table's code, nobody's name and no row's id.
    at[data.draw(st.integers(0, len(at) - 1))] = "9999999990" + quote_from_bytes(odd)
    path, client = world.path(rule._replace(at=at)), world.client(best_placed(rule))
    assert_harmless(world.attempt(client.get, path))
    assert_harmless(world.attempt(client.post, path, world.form(rule)))


@pytest.mark.parametrize("odd", ["\0", "9" * 30, "//["])
def test_an_odd_value_for_any_parameter_changes_nothing(world, odd):
    # One at a time where a page refuses the ones that it does not know, as admin's lists do.
    for rule in {(rule.route, rule.at): rule for rule in RULES if rule.seen_by}.values():
        is_list = rule.route.startswith("admin/") and rule.route.count("/") == 3
        get = world.client(best_placed(rule)).get
        for names in [[name] for name in ADMIN_PARAMETERS] if is_list else [PARAMETERS]:
            outcome = world.attempt(get, world.path(rule), dict.fromkeys(names, odd))
            assert_harmless(outcome, (rule.route, names))


@quickly
@given(
    rules, st.dictionaries(st.sampled_from(PARAMETERS), texts, min_size=1), st.binary(max_size=9)
)
def test_no_query_changes_anything(world, rule, query, tail):
    address = f"{world.path(rule)}?{urlencode(query)}{quote_from_bytes(tail, '&=%')}"
    assert_harmless(world.attempt(world.client(best_placed(rule)).get, address))


@quickly
@given(
    rules,
    st.dictionaries(st.sampled_from(HEADERS), latin_1, max_size=2),
    st.sampled_from(["sessionid", "csrftoken", "messages"]),
    latin_1,
)
def test_no_header_or_cookie_is_a_server_error(world, rule, headers, cookie, value):
    role = best_placed(rule)
    cookies = f"csrftoken={CSRF_TOKEN}; sessionid={world.sessions[role]}; {cookie}={value}"
    client, headers = world.client(role), {"Cookie": cookies} | headers
    assert_harmless(world.attempt(client.get, world.path(rule), headers=headers))
    outcome = world.attempt(client.post, world.path(rule), world.form(rule), headers=headers)
    assert outcome.response.status_code < 500
