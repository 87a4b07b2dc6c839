"""People and games for tests, made through the real services."""

import itertools
import random
from hashlib import sha256
from unittest import mock

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from django.test import Client
from django.utils import timezone

from games import bots, rules
from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.accounts.preferences import chosen_in
from games.clubs.queries import members_of
from games.clubs.services import membership, presence
from games.family.services import members
from games.models import Game, Membership, Mover, Seat, Status
from games.models.clubs import Colour
from games.people.queries.login_cards import login_card_token
from games.people.queries.sessions import CHOSEN_CHILD, device_owner, login_by_cookie
from games.people.services import children
from games.tables.queries.table import seats_of
from games.tables.services import consent, dealing, hosting, timers, waiting_room
from games.tables.services.locking import lock
from games.tables.services.moves import make_move
from games.tools.errors import NeedsApproval, NotKnown

PASSWORD = "correct horse battery"
_numbers = itertools.count(1)


def account(name=None, **fields):
    return User.objects.create_user(name or f"player{next(_numbers)}", PASSWORD, **fields)


def guest(avatar=""):
    return User.objects.create_guest(avatar)


def client_of(user, **options):
    client = Client(**options)
    # As `force_login`, which makes a session only to replace it.
    request = HttpRequest()
    request.session = SessionStore()
    auth.login(request, device_owner(user), BACKEND)
    if user.is_on_guardians_device:
        request.session[CHOSEN_CHILD] = user.pk
    request.session.save()
    client.cookies[settings.SESSION_COOKIE_NAME] = request.session.session_key
    return client


def child(guardian, name="Mia", avatar="owl", **fields):
    made = children.add_child(guardian, name, avatar)
    User.objects.filter(pk=made.pk).update(**fields)
    return User.objects.get(pk=made.pk)


def relative(parent, name="Grandma"):
    """A grown-up whom the family has made, with a link."""
    return members.add_grown_up(parent, name)


def link_of(person):
    return f"/card/{login_card_token(person.memberships.get(allows_card=True))}/"


def join_family(parent, person, *, allows_card=False, as_parent=False):
    family = members.open_family(parent)
    members.ask_to_join(family, person, allows_card=allows_card, as_parent=as_parent)
    members.let_in(parent, family.join_requests.get(user=person).pk)
    person.refresh_from_db()
    return person


def second_parent(parent, person=None):
    return join_family(parent, person or account(), as_parent=True)


def club(owner=None, name="Class 1B"):
    return membership.create_club(owner or account(), name)


def member(club, user=None):
    """They join by the link, and the owner says yes if the club needs that."""
    user = user or account()
    if not membership.join_club(club, user):
        membership.let_in(club.pk, members_of(club)[0], user.pk)
        membership.drop_request(club.pk, user)
    user.refresh_from_db(fields=["guest_name"])  # which a namesake may have changed
    return user


def helper(club, name=None):
    user = member(club, account(name))
    club.memberships.filter(user=user).update(is_helper=True)
    return user


def pupil(club, name=None, *, is_here=False, **fields):
    name = name or f"Pupil {next(_numbers)}"
    user = User.objects.create_guest(classroom=club, nickname=name, **fields)
    colour = Colour.values[club.memberships.count() % len(Colour)]
    Membership.objects.create(club=club, user=user, colour=colour)
    club.is_class = True
    club.save(update_fields=["is_class"])
    if is_here:
        presence.arrive(club.pk, user)
    return user


def chosen(child, by=None):
    """The child as their guardian's device has them, or else another parent's."""
    child = User.objects.get(pk=child.pk)
    child.chosen_by = by or child.guardian
    return child


def chosen_preferences(user):
    return chosen_in(User.objects.get(pk=user.pk).preferences)


def login(user):
    return login_by_cookie(client_of(user).session.session_key)


def seed(number):
    return sha256(str(number).encode()).hexdigest()


def waiting(host, *others, **options):
    """`others` are users, or "easy" and "sharp" for bots. `options` are Game's fields."""
    game = hosting.open_table(host, **options)
    for other in others:
        if isinstance(other, str):
            waiting_room.add_bot(game.code, host, other)
        else:
            _join(game, other)
    return fresh(game)


def _join(game, user):
    """If a child and a stranger would meet, the child's grown-up says yes first."""
    try:
        waiting_room.join(game.code, user)
    except (NeedsApproval, NotKnown):
        for person in (user, *(seat.user for seat in seats_of(game) if seat.user)):
            if person.guardian:
                consent.answer_child(game.code, person.guardian, is_yes=True)
        waiting_room.join(game.code, user)


def start(game, deal=0, first=0):
    """Start a waiting game on the seed numbered `deal`."""
    with (
        mock.patch.object(dealing, "new_seed", return_value=seed(deal)),
        mock.patch.object(dealing.secrets, "randbelow", return_value=first),
    ):
        hosting.start(game.code, game.host)
    return fresh(game)


def playing(host, *others, deal=0, first=0, spots=None, **options):
    """A dealt game. `spots` gives every seat that small a layout, which counts as a head start."""
    game = waiting(host, *others, **options)
    if spots:
        Seat.objects.filter(game=game).update(head_start=spots)
    return start(game, deal, first)


def play(game, until=lambda view: False, now=None):
    """Make Sharp's moves for every seat until the condition holds or the game is over."""
    with transaction.atomic():
        game = lock(game.code)
        seats = seats_of(game)
        while game.status == Status.PLAYING and not until((state := game.read_state()).view):
            make_move(
                game, seats, state, best_move(state.view), Mover.PERSON, now or timezone.now()
            )
    return fresh(game)


def finished(winner, *others, now=None, **options):
    """A game played to its end and won by the first user."""
    game = waiting(winner, *others, **options)
    game_options = options_of(game)
    deal = find_deal(game_options, lambda view: view.winner == 0)
    return play(start(game, deal), now=now)


def options_of(game):
    return dealing.rules_options(game, seats_of(game))


def find_deal(options, wanted):
    """The first deal in which Sharp's play, with seat 0 starting, reaches a wanted position."""
    for deal in range(5000):
        state = rules.new_game(options, seed(deal), 0)
        while not wanted(state.view) and state.view.winner is None:
            state, _ = rules.apply(state, best_move(state.view))
        if wanted(state.view):
            return deal
    raise AssertionError("no deal reaches that position")


def best_move(view):
    return bots.choose(view, bots.SHARP, random.Random(0))


def fresh(game):
    return Game.objects.get(pk=game.pk)


def playing_until(wanted, host, *others, spots=None, **options):
    """A game played up to a wanted position, on a deal that reaches one."""
    game = waiting(host, *others, **options)
    if spots:
        Seat.objects.filter(game=game).update(head_start=spots)
    return play(start(game, find_deal(options_of(game), wanted)), wanted)


def is_mid_chain(view):
    """Seat 0 has placed a card, and holds a number that it must place too."""
    moves = rules.legal_moves(view)
    return view.turn == 0 and view.chain > 0 and len(moves) == 1 and moves != ("discard",)


def view_of(game):
    return fresh(game).read_state().view


def time_out(game, seat):
    """Let the clock take a seat, while everyone else plays on in good time."""
    while (game := fresh(game)).status == Status.PLAYING and not game.seats.get(index=seat).left_at:
        if game.turn == seat:
            tick(game)
        else:
            play(game, lambda view: view.turn == seat)
    return game


def tick(game):
    """Do what is next due in this game, and in no other."""
    game = fresh(game)
    assert timers._alone(game.code, timers._act, game.due_at)
