"""Reads the lobby for all of a process's sockets at once, on a worker thread."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils import translation

from games.accounts.models import User
from games.display.lobby import PublicSections, own_section
from games.queries.people.sessions import Login, current_among
from games.queries.site.invitations import is_let_in
from games.queries.tables.lobby import Stamp, own_stamps, own_tables
from games.queries.tables.public_lists import Choice, PublicLists

MOST_OWN_AT_ONCE = 50  # a crowd that comes back after a restart must not hold up the boards


@dataclass(eq=False, slots=True)
class Reader:
    login: Login | None
    cookies: dict[str, str]
    language: str
    choice: Choice
    may_stay: bool = True
    stamp: Stamp | None = None  # of their own tables, as `sections` has them
    sections: dict[str, str] = field(default_factory=dict)


class LobbyReading:
    def __init__(self) -> None:
        self.own_codes: set[object] = set()
        self.is_behind = False
        self._public: dict[tuple[str, Choice], PublicSections] = {}

    def bring_up_to_date(self, readers: Collection[Reader], checks_everyone: bool) -> None:
        stamps = own_stamps({one.login.user_id for one in readers if one.login})
        self.own_codes = {row[0] for stamp in stamps.values() for row in stamp}
        stale, no_tables = {}, own_section([])
        for one in readers:
            stamp = stamps.get(one.login.user_id, Stamp()) if one.login else Stamp()
            if not stamp:
                one.stamp, one.sections["own"] = stamp, no_tables
            elif stamp != one.stamp:
                stale[one] = stamp
        # Nobody is sent news of their own tables without a look at their login.
        _check(readers if checks_everyone else stale)
        self.is_behind = len(stale) > MOST_OWN_AT_ONCE
        # Newcomers first, so that other people's busy games cannot keep them waiting.
        for one in sorted(stale, key=lambda one: one.stamp is not None)[:MOST_OWN_AT_ONCE]:
            _read_own(one, stale[one])
        self._read_public(readers)

    def _read_public(self, readers: Collection[Reader]) -> None:
        views = {(one.language, one.choice) for one in readers}
        lists = PublicLists({choice for _, choice in views})
        self._public = {view: self._public.get(view) or PublicSections(view[1]) for view in views}
        for (language, choice), sections in self._public.items():
            with translation.override(language):
                sections.show(lists.pages(choice))
        for one in readers:
            one.sections |= self._public[one.language, one.choice].html


def _check(readers: Collection[Reader]) -> None:
    current = current_among({one.login for one in readers if one.login})
    for one in readers:
        one.may_stay = one.login in current if one.login else is_let_in(None, one.cookies)


def _read_own(reader: Reader, stamp: Stamp) -> None:
    assert reader.login is not None
    if reader.may_stay and (user := User.objects.filter(pk=reader.login.user_id).first()):
        with translation.override(reader.language):
            reader.sections["own"], reader.stamp = own_section(own_tables(user)), stamp
