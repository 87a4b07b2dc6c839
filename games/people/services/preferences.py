"""Saving a person's language, sound, speech and ace."""

import json
from collections.abc import Mapping

from django.conf import settings
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.preferences import chosen_in
from games.people.queries.household import NotYourChild, at_device
from games.tools.errors import BadInput
from games.tools.write_locks import writing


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
    people = at_device(user.device_id).select_for_update(no_key=True)
    if person := people.filter(pk=person_id).first():
        return person
    raise NotYourChild


def _store(person: User, choices: Mapping[str, bool]) -> None:
    User.objects.filter(pk=person.pk).update(preferences=json.dumps(choices))


def is_spoken(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def choose_language(user: User | None, language: str) -> None:
    """A visitor has no row to save it in, so their choice is only checked."""
    if not is_spoken(language):
        raise BadInput(_("This site doesn’t speak that language. Pick one from the list."))
    if user:
        User.objects.filter(pk=user.pk).update(language=language)
        user.language = language
