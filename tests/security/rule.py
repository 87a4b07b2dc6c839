"""One line of who may see or do what. A {name} stands for that part of the World."""

from typing import NamedTuple

NOBODY = frozenset()


class Rule(NamedTuple):
    route: str  # as the URLconf has it
    at: tuple = ()  # values for its parameters
    seen_by: frozenset = NOBODY  # whose GET shows `words`; nobody else's does
    words: str = ""
    query: str = ""
    done_by: frozenset = NOBODY  # whose POST of `form` changes `model`; others' change nothing
    model: str = ""
    form: dict = {}


def page(route, who, words, *at, query=""):
    return Rule(route, at, seen_by=who, words=words, query=query)


def action(route, who, model, /, *at, **form):
    return Rule(route, at, done_by=who, model=model, form=form)


def club(tail):
    return f"clubs/<int:club_id>/{tail}"
