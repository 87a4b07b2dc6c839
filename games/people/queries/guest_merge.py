"""What a guest has, which the account that logged in after them could keep."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from games.accounts.models import User, grown_up
from games.accounts.names import name_key
from games.clubs.queries import leads_a_class
from games.family.queries.members import has_other_grown_ups
from games.models import OPEN, CupPlayer, Game, JoinRequest, KeepOffer, Result, Seat
from games.models.results import WINS
from games.people import signals


class Belongings(NamedTuple):
    """What would be lost with a guest. It is asked whenever their browser goes to someone else."""

    games: int
    wins: int
    children: list[User]
    clubs: list[str]
    blocks: int
    others: list[str]  # in each feature's own words


class Offer(NamedTuple):
    guest: User
    has: Belongings
    are_rivals: bool  # they have played each other, so they are two people


class Clash(NamedTuple):
    """A guest's child whom the account's household could not tell from someone of its own."""

    child: User
    has_taken_name: bool
    has_taken_face: bool
    twin: User | None  # who may be the same child


def grown_guests() -> QuerySet[User]:
    return User.objects.filter(grown_up(), is_guest=True, is_active=True)


def belongings(guest: User) -> Belongings:
    results = Result.objects.filter(player=guest.pk, is_void=False)
    totals = results.aggregate(games=Count("pk"), wins=Count("pk", filter=WINS))
    open_games = Game.objects.filter(seats__user=guest, status__in=OPEN).distinct()
    asked = guest.join_requests.exclude(state=JoinRequest.State.ANSWERED)
    return Belongings(
        games=totals["games"] + open_games.count(),
        wins=totals["wins"],
        children=list(guest.children.order_by("pk")),
        clubs=[
            name
            for rows in (guest.memberships, asked)
            for name in rows.filter(club__household=None)
            .order_by("pk")
            .values_list("club__name", flat=True)
        ],
        blocks=guest.blocks.count(),
        others=signals.listing_belongings.answers(guest=guest),
    )


def looks_after_children(user: User) -> bool:
    """At home or in a class. A family's grown-ups need them too, for their links."""
    if user.is_child:
        return False
    return user.own_children.exists() or has_other_grown_ups(user) or leads_a_class(user)


def waiting_guest(guest_id: int | None) -> User | None:
    """One whom a login has put aside. A banned account is not handed a guest to play on as."""
    offers = KeepOffer.objects.filter(guest=guest_id).exclude(account__is_active=False)
    return grown_guests().filter(pk__in=offers.values("guest")).first() if guest_id else None


def offer_to(account: User, guest_id: int) -> Offer | None:
    """None once it is answered, or the guest has signed up, been banned or been deleted."""
    stored = KeepOffer.objects.filter(guest=guest_id, account=account, is_declined=False).first()
    guest = grown_guests().filter(pk=guest_id).first() if stored else None
    if stored is None or guest is None or not any(has := belongings(guest)):
        return None
    if guest.pk == account.household_id:
        has = has._replace(children=[])  # they are the account's already
    are_rivals = stored.were_playing_each_other or have_played_each_other(guest, account)
    return Offer(guest, has, are_rivals)


def clashes(guest: User, account: User) -> list[Clash]:
    """A twin has the child's name, or else their face, and has never played them."""
    own = list(account.own_children)
    arriving = [child for child in guest.own_children if child not in own]
    by_name = {name_key(person.familiar_name): person for person in (account, *own)}
    by_face = {child.avatar: child for child in own}
    namesakes = {child: by_name.get(name_key(child.familiar_name)) for child in arriving}
    found: list[Clash] = []
    for child, namesake in namesakes.items():
        double = by_face.get(child.avatar)
        twin = namesake or (None if double in namesakes.values() else double)
        is_paired = any(clash.twin == twin for clash in found)
        if twin and (is_paired or not may_be_one_person(child, twin)):
            twin = None
        if namesake or double:
            found.append(Clash(child, bool(namesake), bool(double), twin))
    return found


def may_be_one_person(one: User, twin: User) -> bool:
    are_both_playing = one.is_active and twin.is_active
    cups = CupPlayer.objects.filter(user=one).values("cup")
    twins_entries = CupPlayer.objects.filter(user=twin, cup__in=cups)
    are_rivals = have_played_each_other(one, twin) or twins_entries.exists()
    return one.is_child == twin.is_child and are_both_playing and not are_rivals


def have_played_each_other(guest: User, account: User) -> bool:
    """In any game that was dealt, however it stands."""
    return seats_beside(guest, account).filter(game__started_at__isnull=False).exists()


def seats_beside(guest: User, account: User) -> QuerySet[Seat]:
    """The guest's, at tables where the account has one too."""
    beside = Seat.objects.filter(user=account, game=OuterRef("game"))
    return Seat.objects.filter(Exists(beside), user=guest)
