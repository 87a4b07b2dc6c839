"""Saving a person's sound, speech and ace."""

import json
from collections.abc import Mapping

from games.accounts.models import User
from games.accounts.preferences import chosen_in
from games.queries.people.household import NotYourChild, household
from games.services.site.write_locks import writing


@writing()
def save_preferences(user: User, person_id: int, choices: Mapping[str, bool]) -> None:
    """For anyone who may play on this user's device."""
    person = _locked(user, person_id)
    _store(person, chosen_in(person.preferences) | dict(choices))


@writing()
def adopt_preferences(user: User, choices: Mapping[str, bool]) -> None:
    """What a browser held. It is older than any stored choice, and is never a child's."""
    person = _locked(user, user.pk)
    if may_adopt(person):
        _store(person, choices)


def may_adopt(user: User) -> bool:
    return not (user.is_child or chosen_in(user.preferences))


def _locked(user: User, person_id: int) -> User:
    people = household(user.device_id).select_for_update(no_key=True)
    if person := people.filter(pk=person_id).first():
        return person
    raise NotYourChild


def _store(person: User, choices: Mapping[str, bool]) -> None:
    User.objects.filter(pk=person.pk).update(preferences=json.dumps(choices))
