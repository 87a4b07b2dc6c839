"""Who may see a table, and who may sit at it. Pages, sockets, lists and seats all ask here."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from games.accounts.models import User
from games.clubs.queries import member_ids
from games.models import Approval, Game, Seat
from games.people.queries.acquaintance import households_known_to, kept_apart_from
from games.people.queries.sessions import Login, current_among
from games.tools.errors import (
    MembersOnly,
    NeedsApproval,
    NoSuchTable,
    NotForChildren,
    NotKnown,
    Refused,
)


class Sitter(NamedTuple):
    user_id: int
    device_id: int | None
    guardian_id: int | None
    is_pupil: bool
    household_id: int


class Company(NamedTuple):
    """All that access to a table rests on, as it stood at one moment."""

    game_id: int
    code: str
    club_id: int | None
    is_members_only: bool
    is_public: bool
    is_among_friends: bool
    is_dealt: bool
    sitters: tuple[Sitter, ...]

    @classmethod
    def of(cls, game: Game, seats: Iterable[Seat]) -> "Company":
        return cls(
            game.pk,
            game.code,
            game.club_id,
            game.is_members_only,
            game.is_public,
            game.is_among_friends,
            game.started_at is not None,
            tuple(
                Sitter(user.pk, seat.device_id, user.guardian_id, user.is_pupil, user.household_id)
                for seat in seats
                if (user := seat.user)
            ),
        )

    @property
    def has_child(self) -> bool:
        return any(sitter.guardian_id or sitter.is_pupil for sitter in self.sitters)

    @property
    def is_guarded(self) -> bool:
        """Whether its link alone may not be enough."""
        return self.is_members_only or self.has_child


class Access:
    """One person's rights at some tables, or a visitor's. It reads each thing once, if at all."""

    def __init__(self, person: User | None, *companies: Company) -> None:
        self._person, self._companies = person, companies
        self._members: dict[int | None, list[int]] = {}

    def to_see(self, company: Company) -> Refused | None:
        """Why they may not, if so. A table that would give something away is no table."""
        person = self._person
        is_theirs = person is not None and any(
            sitter.user_id == person.pk
            or sitter.device_id == person.device_id
            or (sitter.guardian_id == person.household_id and not person.is_child)
            for sitter in company.sitters
        )
        if person and is_theirs and company.is_dealt:
            return NoSuchTable() if person.is_child and self.is_blocked_at(company) else None
        if person and person.is_pupil and not company.is_members_only:
            return NoSuchTable()
        refusal = self.to_sit(company._replace(is_members_only=False) if is_theirs else company)
        return NoSuchTable() if isinstance(refusal, MembersOnly) else refusal

    def to_sit(self, company: Company) -> Refused | None:
        person = self._person
        if person and person.is_child and not company.is_among_friends:
            return NotForChildren()
        if self.is_blocked_at(company):
            return NoSuchTable()
        if not self.fits_club_of(company):
            return MembersOnly()
        return self._between_strangers(company)

    def is_blocked_at(self, company: Company) -> bool:
        """A public table has no children and no way to talk, so a block does not hold there."""
        others = () if company.is_public else self._others(company)
        return any(sitter.user_id in self._kept_apart for sitter in others)

    def fits_club_of(self, company: Company) -> bool:
        person = self._person
        if person and person.is_pupil:
            people = [person.pk, *(sitter.user_id for sitter in company.sitters)]
            is_elsewhere = company.club_id != person.classroom_id and (
                company.club_id or company.is_members_only
            )
            return not is_elsewhere and self._are_members(person.classroom_id, people)
        if not company.is_members_only:
            return True
        return person is not None and self._are_members(company.club_id, [person.pk])

    def _between_strangers(self, company: Company) -> Refused | None:
        """A family's child meets one only at a table to which their grown-up has said yes."""
        own_guardian = self._person.guardian_id if self._person else None
        others = self._others(company)
        if not (own_guardian or any(sitter.guardian_id for sitter in others)):
            return None
        strangers = [sitter for sitter in others if sitter.household_id not in self._known]
        guardians = {sitter.guardian_id for sitter in strangers if sitter.guardian_id}
        if any((company.game_id, pk) not in self._approvals for pk in guardians):
            return NotKnown()
        if own_guardian and strangers and (company.game_id, own_guardian) not in self._approvals:
            return NeedsApproval(company.code)
        return None

    def _others(self, company: Company) -> list[Sitter]:
        household_id = self._person.household_id if self._person else None
        return [sitter for sitter in company.sitters if sitter.household_id != household_id]

    def _are_members(self, club_id: int | None, people: Collection[int]) -> bool:
        if club_id not in self._members:
            self._members[club_id] = member_ids(club_id)
        return all(pk in self._members[club_id] for pk in people)

    @cached_property
    def _kept_apart(self) -> set[int]:
        return kept_apart_from(self._person) if self._person else set()

    @cached_property
    def _known(self) -> set[int]:
        if self._person is None:
            return set()
        others = {one.household_id for each in self._companies for one in self._others(each)}
        return households_known_to(self._person.household_id, others)

    @cached_property
    def _approvals(self) -> set[tuple[int, int]]:
        given = Approval.objects.filter(game__in=[each.game_id for each in self._companies])
        return set(given.filter(child=None).values_list("game", "guardian"))


def refusal_to_see(company: Company, person: User | None) -> Refused | None:
    return Access(person, company).to_see(company)


def refusal_to_sit(game: Game, seats: Sequence[Seat], person: User) -> Refused | None:
    if person.is_pupil and game.is_rated:
        return NotForChildren()
    company = Company.of(game, seats)
    return Access(person, company).to_sit(company)


def misfits(game: Game, seats: Sequence[Seat]) -> list[Seat]:
    """The seats of those who could not sit down now. The host's claim comes first."""
    staying: list[Seat] = []
    for seat in sorted(seats, key=lambda seat: seat.user_id != game.host_id):
        if not (seat.user and refusal_to_sit(game, staying, seat.user)):
            staying.append(seat)
    return [seat for seat in seats if seat not in staying]


def unapproved_children(game: Game, seats: Sequence[Seat]) -> list[int]:
    """The ids of those at this table who keep strangers from it."""
    children = [seat.user for seat in seats if seat.user and seat.user.guardian_id]
    if not children or game.is_members_only:
        return []
    given = set(game.approvals.filter(child=None).values_list("guardian", flat=True))
    return [child.pk for child in children if child.guardian_id not in given]


# Whether those who have a table open may still see it.


def review_logins(
    company: Company, logins: Collection[Login | None]
) -> tuple[set[Login], set[Login | None]]:
    """Those that have ended, and those that are kept out. None stands for the visitors."""
    known = set(filter(None, logins))
    current = current_among(known) if known else set()
    users = User.objects.in_bulk({pk for one in current for pk in (one.user_id, one.device_id)})
    kept_out: set[Login | None] = set()
    for login in (login for login in logins if login is None or login in current):
        user = users.get(login.user_id) if login else None
        if login and user:
            user.chosen_by = users.get(login.device_id) if login.device_id != user.pk else None
        if refusal_to_see(company, user):
            kept_out.add(login)
    return known - current, kept_out
