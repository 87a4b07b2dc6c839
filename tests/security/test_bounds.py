"""Ids and texts past any use, in every route and in every field that its view reads."""

import unicodedata

import pytest
from django.http import QueryDict

from games.site.views.bounds import LONGEST_FIELD
from tests.security.access import RULES
from tests.security.test_malformed_requests import assert_harmless, best_placed

PAST_A_DATABASE = str(2**63)
ACCENTS = "a" + "\u0301\u0323" * LONGEST_FIELD


def requests(world):
    """One of each, by whoever gets furthest into its view."""
    found = {
        (rule.route, bool(rule.done_by)): rule for rule in RULES if rule.seen_by or rule.done_by
    }
    for rule in found.values():
        client = world.client(best_placed(rule))
        if rule.done_by:
            yield rule, client.post, world.form(rule)
        else:
            yield rule, client.get, QueryDict(world.fill(rule.query)).dict()


def test_an_id_past_any_database_is_not_found(world):
    for rule, send, form in requests(world):
        for place, part in enumerate(rule.at):
            if world.fill(part).isdecimal():
                at = (*rule.at[:place], PAST_A_DATABASE, *rule.at[place + 1 :])
                outcome = world.attempt(send, world.path(rule._replace(at=at)), form)
                assert_harmless(outcome, rule.route)
                assert outcome.response.status_code == 404 or "<int:" not in rule.route, rule.route


@pytest.fixture
def fields_read(monkeypatch):
    names = set()

    def noting(read):
        return lambda self, name, *rest, **more: names.add(name) or read(self, name, *rest, **more)

    for method in ("__getitem__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    return names


def test_such_an_id_in_any_field_is_no_server_error(world, fields_read):
    tried = set()
    for rule, send, form in requests(world):
        fields_read.clear()
        world.attempt(send, world.path(rule), form)
        for field in fields_read - {"csrfmiddlewaretoken", "form_key"}:
            outcome = world.attempt(send, world.path(rule), form | {field: PAST_A_DATABASE})
            assert outcome.response.status_code < 500, (rule.route, field)
            tried.add(field)
    assert {"person", "pupil", "seat", "seen", "page"} <= tried


@pytest.fixture
def lengths_normalised(monkeypatch):
    lengths, normalize = [0], unicodedata.normalize

    def measuring(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measuring)
    return lengths


def test_no_route_normalises_a_long_text(world, fields_read, lengths_normalised):
    """That takes quadratic time, for a run of accents."""
    for rule, send, form in requests(world):
        fields_read.clear()
        world.attempt(send, world.path(rule), form)
        for field in fields_read & {*form, "next", "code", "link", "q", "nickname", "names"}:
            outcome = world.attempt(send, world.path(rule), form | {field: ACCENTS})
            assert outcome.response.status_code < 500, (rule.route, field)
            assert max(lengths_normalised) <= LONGEST_FIELD + 1, (rule.route, field)
    for path in (f"/u/{ACCENTS}/", f"/t/{ACCENTS}/", f"/clubs/join/{ACCENTS}/"):
        assert world.client("host").get(path).status_code == 404
    assert max(lengths_normalised) <= LONGEST_FIELD + 1


@pytest.mark.parametrize(
    "name", [ACCENTS, "Ann" + " " * LONGEST_FIELD + "x"], ids=["accents", "gap"]
)
def test_a_text_that_was_cut_is_refused_in_its_fields_own_words(world, name):
    form = {"name": name, "avatar": "fox", "style": "guided", "head_start": "0"}
    outcome = world.attempt(world.client("visitor").post, "/household/", form)
    assert_harmless(outcome)
    assert "at most 24 characters" in outcome.shown
