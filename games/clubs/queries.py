"""Who is in a club, who leads it, and its scores, which are read straight from the ledger."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import IntEnum
from itertools import count, groupby
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User, grown_up, unbanned
from games.accounts.names import name_key
from games.models import Club, FormerMember, JoinRequest, Membership, Opponents, PupilLogin, Result
from games.models.classes import SCHOOL_DAY
from games.models.results import WALKOVERS, WINS
from games.people.queries.login_cards import require_not_linked
from games.people.queries.scores import results_of, scores_against
from games.tools.errors import NotAllowed, Refused
from games.words.sorting import alphabetical

# Who owns a club: whoever it was given to, for as long as they can be reached.


LATELY = timedelta(days=30)
LEADS = Q(owner_since__isnull=False) | Q(is_helper=True)  # memberships that were given a say


class Reach(IntEnum):
    """How sure it is that a member will be back, surest first."""

    ACCOUNT = 0
    SEEN_LATELY = 1
    SILENT = 2
    LOST = 3


def owner_among(memberships: Sequence[Membership]) -> Membership | None:
    """`memberships` are of one club, oldest first, with their users."""
    grown_ups = [each for each in memberships if each.user.is_active and not each.user.is_child]
    if any(each.user.is_pupil for each in memberships):
        # Children's data falls only to someone who was chosen to look after it.
        grown_ups = [each for each in grown_ups if each.owner_since or each.is_helper]
    named = next((each for each in grown_ups if each.owner_since), None)
    if named and not named.user.is_guest:
        return named
    if not grown_ups:
        return None
    since = timezone.now() - LATELY
    reach = {each: _reach(each, since) for each in grown_ups}
    heir = min(
        grown_ups, key=lambda each: (reach[each] == Reach.LOST, not each.is_helper, reach[each])
    )
    if named and reach[named] <= max(reach[heir], Reach.SEEN_LATELY):
        return named
    return heir


def _reach(membership: Membership, since: datetime) -> Reach:
    user = membership.user
    if not user.is_guest:
        return Reach.ACCOUNT
    if membership.is_lost:
        return Reach.LOST
    given = membership.owner_since or membership.joined_at
    is_about = max(user.last_seen_at, user.last_seated_at, given) >= since
    return Reach.SEEN_LATELY if is_about else Reach.SILENT


_COUNTS = Q(opponents=Opponents.PEOPLE, is_void=False)


class NoSuchClub(Refused):
    status = 404


class ClubRow(NamedTuple):
    rank: int
    user: User
    games: int
    score: int  # wins
    longest_chain: int


class Duel(NamedTuple):
    """One member's score against a rival."""

    rival: User | None  # None stands for all former members together
    mine: int
    theirs: int

    @property
    def wins(self) -> int:
        return self.mine + self.theirs


def clubs_of(user: User) -> QuerySet[Club]:
    size = Count("memberships", filter=unbanned("memberships__user"))
    return _clubs_of(user.pk).annotate(size=size).order_by("pk")


def club_of_member(club_id: int, user: User | None) -> Club:
    """An outsider cannot tell a club from no club."""
    club = user and _clubs_of(user.pk).filter(pk=club_id).first()
    if not club:
        raise NoSuchClub(
            _("This club or class has closed, or you are not in it. Log in, or ask for its link.")
        )
    return club


def club_by_invitation(invitation: str) -> Club | None:
    grown_ups = Membership.objects.filter(
        grown_up("user"), club=OuterRef("pk"), user__is_active=True
    )
    clubs = Club.objects.filter(Exists(grown_ups), _not_shut("pk"), household=None)
    return clubs.filter(invitation=invitation).first()


def memberships_of(club: Club) -> list[Membership]:
    """The owner's first, then the oldest. With nobody to own it, a club has no members."""
    # A banned pupil still makes it a class, which only a leader can own.
    rows = club.memberships.filter(unbanned("user") | Q(user__classroom=club))
    found = list(rows.select_related("user").order_by("pk"))
    owner = owner_among(found)
    others = (each for each in found if each != owner and each.user.is_active)
    return [owner, *others] if owner else []


def member_ids(club_id: int | None) -> list[int]:
    """In one light query. A club that has closed, or a class that is shut, has none."""
    if club_id is None:
        return []
    rows = Membership.objects.filter(unbanned("user"), _not_shut("club"), club=club_id)
    return list(rows.order_by("user").values_list("user", flat=True))


def members_of(club: Club) -> list[User]:
    """The owner first. Banned people and their children are left out while the ban lasts."""
    return [membership.user for membership in memberships_of(club)]


def club_standings(members: Sequence[User], club: Club | None = None) -> list[ClubRow]:
    """Over every game in which at least two members had a seat of their own.

    With `club`, games against its former members count too.
    """
    ids = [member.pk for member in members]
    fellow = _results_of_fellows(ids, club).filter(game=OuterRef("game"))
    own = Result.objects.filter(_COUNTS, player__in=ids)
    shared = own.filter(Exists(fellow.exclude(player=OuterRef("player"))))
    totals = shared.values_list("player").annotate(
        games=Count("pk", filter=~WALKOVERS),
        wins=Count("pk", filter=WINS),
        chain=Max("longest_chain"),
    )
    figures = {player: rest for player, *rest in totals}
    rows = [ClubRow(0, member, *figures.get(member.pk, (0, 0, 0))) for member in members]
    rows.sort(key=lambda row: (-row.score, not row.games, row.games))
    ranked = [row.score for row in rows]
    return [row._replace(rank=1 + ranked.index(row.score)) for row in rows]


def head_to_head(member: User, members: Sequence[User], club: Club | None = None) -> list[Duel]:
    """One member's score against each other member whom they have played, most wins first.

    With `club`, their score against its former members comes last.
    """
    rivals = {rival.pk: rival for rival in members}
    scores = scores_against(member.pk, _results_of_fellows(list(rivals), club))
    duels = [Duel(rival, *scores[pk]) for pk, rival in rivals.items() if pk in scores]
    duels.sort(key=lambda duel: -duel.wins)
    if gone := [score for player, score in scores.items() if player not in rivals]:
        duels.append(Duel(None, *map(sum, zip(*gone, strict=True))))
    return duels


def _clubs_of(user_id: int) -> QuerySet[Club]:
    own = Membership.objects.filter(unbanned("user"), user=user_id)
    return Club.objects.filter(_not_shut("pk"), pk__in=own.values("club"), household=None)


def _not_shut(club: str) -> Q:
    """A class is shut while it has no leader who is not banned."""
    leaders = Membership.objects.filter(LEADS, club=OuterRef(club), user__is_active=True)
    return Q(Exists(leaders)) | ~Q(Exists(User.objects.filter(classroom=OuterRef(club))))


def _results_of_fellows(members: Sequence[int], club: Club | None) -> QuerySet[Result]:
    """The results that make a game count for whoever else played in it."""
    if club is None:
        return results_of(members)
    had_not_left = FormerMember.objects.filter(
        club=club, player=OuterRef("player"), left_at__gte=OuterRef("finished_at")
    )
    banned_too = club.memberships.values("user")
    return results_of(members, or_else=Q(who__in=banned_too) | Q(Exists(had_not_left)))


# A club's leaders: its owner, and the helpers whom they have named.


def leaders_among(memberships: Sequence[Membership]) -> set[int]:
    """User ids. `memberships` are as `memberships_of` gives them, the owner's first."""
    return {each.user_id for n, each in enumerate(memberships) if n == 0 or each.is_helper}


def club_of_leader(club_id: int, user: User | None) -> Club:
    club = club_of_member(club_id, user)
    if user is None or user.pk not in leaders_among(memberships_of(club)):
        raise NotAllowed(_("Only the owner and helpers can do that."))
    require_not_linked(user)
    return club


def club_of_owner(club_id: int, user: User | None) -> Club:
    club = club_of_member(club_id, user)
    if user is None or members_of(club)[:1] != [user]:
        raise NotAllowed(_("Only the owner can do that."))
    require_not_linked(user)
    return club


def classes_led_by(user: User) -> list[Club]:
    led = Membership.objects.filter(LEADS, user=user, club__is_class=True).select_related("club")
    return sorted((each.club for each in led), key=lambda club: alphabetical(club.name))


def pupil_of_leader(club_id: int, leader: User | None, pupil_id: int) -> User:
    if pupil := club_of_leader(club_id, leader).pupils.filter(pk=pupil_id).first():
        return pupil
    raise NoSuchClub(_("That person is no longer a member."))


def classes_resting_on(user: User) -> QuerySet[Club]:
    """Those that nobody could take over if this person went."""
    can_take_over = Q(owner_since__isnull=False) | Q(is_helper=True, user__is_active=True)
    others = Membership.objects.filter(can_take_over, club=OuterRef("pk")).exclude(user=user)
    led = Membership.objects.filter(LEADS, user=user).values("club")
    return all_classes().filter(~Exists(others), pk__in=led).order_by("pk")


def all_classes() -> QuerySet[Club]:
    return Club.objects.filter(Exists(User.objects.filter(classroom=OuterRef("pk"))))


class Way(NamedTuple):
    style: str
    card_set: str
    head_start: int


def way_of(member: Membership) -> Way:
    """How they play at the tables that the club deals."""
    own = member.user
    head_start = own.head_start if member.head_start is None else member.head_start
    return Way(member.style or own.style, member.card_set or own.card_set, head_start)


# What a club calls its members, so that no two look the same.


def names_in_club(members: Sequence[User]) -> dict[int, str]:
    """By user id, in the reader's language. For members' eyes only."""
    names = {member.pk: member.familiar_name for member in members}
    for namesakes in _namesakes(members, names):
        if len({member.household_id for member in namesakes}) > 1:
            for member in namesakes:
                if guardian := next((m for m in members if m.pk == member.guardian_id), None):
                    names[member.pk] += f" ({guardian.familiar_name})"
    taken = set(map(name_key, names.values()))
    for namesakes in _namesakes(members, names):
        # An account keeps its name, so that no guest can pass for it.
        for member in sorted(namesakes, key=lambda member: (member.is_guest, member.pk))[1:]:
            numbered = (f"{names[member.pk]} ({number})" for number in count(2))
            names[member.pk] = next(name for name in numbered if name_key(name) not in taken)
            taken.add(name_key(names[member.pk]))
    return names


def _namesakes(members: Sequence[User], names: dict[int, str]) -> list[list[User]]:
    groups = defaultdict(list)
    for member in members:
        groups[name_key(names[member.pk])].append(member)
    return [group for group in groups.values() if len(group) > 1]


# Who has asked to join a club, and who may hear of it.


_WAITING = Q(state=JoinRequest.State.WAITING, user__is_active=True)


class News(NamedTuple):
    to_answer: list[tuple[Club, list[JoinRequest]]]  # of the clubs that the reader leads
    own: list[tuple[JoinRequest, bool]]  # and whether they are in


def needs_approval(club: Club) -> bool:
    """A child who is hidden by a ban counts, since the ban may be lifted."""
    return club.is_link_exposed or club.memberships.exclude(grown_up("user")).exists()


def waiting_to_join(club: Club) -> QuerySet[JoinRequest]:
    """The oldest first, so that a new one moves no button from under a finger."""
    return club.join_requests.filter(_WAITING).select_related("user").order_by("pk")


def request_of(user: User, club_id: int) -> JoinRequest | None:
    asked = JoinRequest.objects.filter(user=user, club__pk=club_id, club__household=None)
    return asked.select_related("club").first()


def news_for(user: User) -> News:
    """One query, unless someone is waiting."""
    own_clubs = Membership.objects.filter(user=user).values("club")
    found = list(
        JoinRequest.objects.filter(Q(user=user) | _WAITING & Q(club__in=own_clubs))
        .filter(club__household=None)
        .annotate(is_in=Exists(own_clubs.filter(club=OuterRef("club"))))
        .select_related("club", "user")
        .order_by("club", "pk")
    )
    others = groupby((each for each in found if each.user != user), key=lambda each: each.club)
    return News(
        to_answer=[
            (club, list(waiting))
            for club, waiting in others
            if user.pk in leaders_among(memberships_of(club))
        ],
        own=[(each, each.is_in) for each in found if each.user == user],
    )


def leads_a_class(user: User) -> bool:
    classes = Club.objects.filter(memberships__user=user, pupils__isnull=False).distinct()
    return any(user.pk in leaders_among(memberships_of(club)) for club in classes)


def out_of_class(session_keys: Collection[str]) -> set[str]:
    """Those that make no pupil here: from another day, or by a card that no leader has let in."""
    is_over = (
        Q(has_left=True) | Q(may_be_at_home=True) | Q(began_at__lte=timezone.now() - SCHOOL_DAY)
    )
    logins = PupilLogin.objects.filter(is_over, session_key__in=session_keys)
    return set(logins.values_list("session_key", flat=True))
