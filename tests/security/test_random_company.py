"""Tables, clubs, blocks, bans and devices change at random, and nobody is shown the wrong person.

The rules are written out again here, in sets, with no use of the site's own queries. The test
keeps its own account of each yes and of whose hands the family's tablet is in.
"""

import random
from contextlib import suppress

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.accounts.models import User
from games.clubs.services import membership
from games.models import Block, Game, Membership, Seat, Status
from games.people.services import devices, household, moderation
from games.people.views.handover import signed_question
from games.rounds.services import leading
from games.tables.services import absence
from games.tools.errors import Refused
from tests.support import factories as f
from tests.support.sockets import TableSocket

STEPS = 90
TABLES_IN_VIEW = 3
TABLE_PAGES = ("", "", "state/", "replay/", "record.json", "fair/")


class Rules:
    """As they stand at one moment."""

    def __init__(self, yeses):
        self.yeses = set(yeses)
        self.people = User.objects.in_bulk()
        self.clubs, self.seated = {}, {}
        for club, user in Membership.objects.values_list("club", "user"):
            self.clubs.setdefault(club, set()).add(user)
        for game, user in Seat.objects.exclude(user=None).values_list("game", "user"):
            self.seated.setdefault(game, set()).add(user)
        self.games = Game.objects.defer("snapshot", "log").in_bulk()
        self.blocks = {frozenset(pair) for pair in Block.objects.values_list("user", "blocked")}

    def home(self, person):
        return self.people[person].guardian_id or person

    def together(self, groups, one, other):
        homes = {self.home(one), self.home(other)}
        return any(homes <= set(map(self.home, group)) for group in groups)

    def is_child(self, person):
        return self.people[person].is_child

    def played(self):
        return {
            pk: self.seated.get(pk, ())
            for pk, game in self.games.items()
            if game.started_at and game.is_among_friends
        }

    def chosen_ties(self):
        clubs = [members for members in self.clubs.values() if any(map(self.is_child, members))]
        return clubs + [
            [one for one in seated if not self.is_child(one) or (pk, self.home(one)) in self.yeses]
            for pk, seated in self.played().items()
            if not self.games[pk].is_members_only
        ]

    def are_blocked(self, one, other):
        return self.together(self.blocks, one, other)

    def may_meet(self, child, other, game):
        if classroom := self.people[child].classroom_id:
            return other in self.clubs[classroom]
        has_yes = (game, self.home(child)) in self.yeses
        return has_yes or (other is not None and self.together(self.chosen_ties(), child, other))

    def at_table(self, viewer, person, pk):
        """Whether this table may show the person's name to the viewer. None is a visitor."""
        game, seated = self.games[pk], self.seated.get(pk, set())
        is_child = viewer is not None and self.people[viewer].is_child
        if viewer and self.home(viewer) == self.home(person):
            return True
        if is_child and (not game.is_among_friends or self.are_blocked(viewer, person)):
            return False
        if viewer and game.started_at and self.home(viewer) in map(self.home, seated):
            return True
        if game.is_members_only and viewer not in self.clubs.get(game.club_id, ()):
            return bool(viewer) and self.home(viewer) in map(self.home, seated)
        if self.people[person].is_child:
            is_blocked = viewer and self.are_blocked(viewer, person)
            if is_blocked or not self.may_meet(person, viewer, pk):
                return False
        return not is_child or self.may_meet(viewer, person, pk)

    def elsewhere(self, viewer, person):
        """On a page that is no table's."""
        if viewer is None:
            return not self.people[person].is_child
        if not (self.people[viewer].is_child or self.people[person].is_child):
            return True
        if self.together([[viewer], *self.clubs.values()], viewer, person):  # a club lists them all
            return True
        if self.people[viewer].is_child and self.are_blocked(viewer, person):
            return False
        tables = [pk for pk, seated in self.seated.items() if person in seated]
        return self.together(self.played().values(), viewer, person) or any(
            self.at_table(viewer, person, pk) for pk in tables
        )


class Tab:
    def __init__(self, socket, game, person):
        self.socket, self.game, self.on_screen = socket, game, set()
        self.person = self.opened_by = person


class Browser:
    def __init__(self, person):
        self.client = f.client_of(person) if person else Client()
        self.person = person and person.pk  # whose hands it is in
        self.tabs = []

    @property
    def session_key(self):
        cookie = self.client.cookies.get(settings.SESSION_COOKIE_NAME)
        return cookie and cookie.value


class Town:
    def __init__(self, server, seed):
        self.server, self.chance = server, random.Random(seed)
        self.petra, self.nadia, self.stan = map(f.account, ("Petronella", "Nadezhda", "Stanislav"))
        self.tess, self.gran = f.account("Theodosia"), f.guest()
        User.objects.filter(pk=self.gran.pk).update(nickname="Grandmama")
        self.mia, self.noor = f.child(self.petra, "Miabelle"), f.child(self.nadia, "Noorjahan")
        self.family, self.school = f.club(self.petra, "Attic"), f.club(self.tess, "Kestrels")
        self.ada = f.pupil(self.school, "Adalberta")
        f.finished(self.petra, self.gran, self.stan)
        f.finished(self.nadia, self.gran)
        self.grown_ups = [self.petra, self.nadia, self.stan, self.tess, self.gran]
        everyone = [*self.grown_ups, self.mia, self.noor, self.ada]
        self.names = {user.pk: User.objects.get(pk=user.pk).familiar_name for user in everyone}
        self.own = {user.pk: Browser(user) for user in everyone}
        self.tablet = Browser(self.petra)
        self.browsers = [*self.own.values(), self.tablet, Browser(None)]
        self.games, self.yeses, self.rules = [], set(), None
        self.shown = self.hidden = 0

    def step(self):
        cache.clear()
        acts = [self.at_a_table] * 7 + [self.open_table] * 2
        acts += (
            [self.change_club] * 2 + [self.change_block] * 2 + [self.change_ban, self.change_device]
        )
        with suppress(Refused):
            self.chance.choice(acts if self.games else [self.open_table])()
        before, self.rules = self.rules, Rules(self.yeses)
        self.check_pages()
        self.check_sockets(before or self.rules)

    def someone(self):
        return self.chance.choice([browser for browser in self.browsers if browser.person])

    def open_table(self):
        browser, pick = self.someone(), self.chance.choice
        club = pick([self.family, self.school]).pk
        other = pick(list(self.names))
        path = pick(["/friends/"] * 3 + [f"/clubs/{club}/play/", f"/people/{other}/challenge/"])
        game = self.follow(browser.client.post(path))
        if game and path == "/friends/":
            self.yeses.add((game.pk, browser.person))

    def follow(self, reply):
        if not reply.get("Location", "").startswith("/t/"):
            return None
        game = Game.objects.get(code=reply["Location"].split("/")[2])
        self.games = [*(each for each in self.games if each != game), game][-TABLES_IN_VIEW:]
        return game

    def at_a_table(self):
        game, pick, browser = (
            f.fresh(self.chance.choice(self.games)),
            self.chance.choice,
            self.someone(),
        )
        people = sorted(self.rules.seated.get(game.pk, ()))
        seated = [self.own[pk] for pk in people] or [browser]
        if game.status == Status.PLAYING:
            player = pick(list(game.seats.exclude(user=None))).user
            return f.play(game) if self.chance.random() < 0.6 else absence.resign(game.code, player)
        if game.is_over:
            following = self.follow(pick(seated).client.post(f"/t/{game.code}/rematch/"))
            self.yeses |= {
                (following.pk, who) for pk, who in self.yeses if following and pk == game.pk
            }
            return None
        what = pick(
            ["join"] * 5
            + ["start"] * 2
            + ["ready", "household", "approve", "ask", "leave"]
            + ["setup"] * 2
        )
        form = {"person": pick([self.mia, self.noor]).pk}
        if what in ("start", "setup"):
            browser = self.own.get(game.host_id, browser)
        elif what in ("ready", "leave"):
            browser = pick(seated)
        if what == "setup":
            form = {"edition": "classic", "length": "hand", "speed": "fast", "is_public": "on"}
            form |= {"turn_seconds": 180, "max_seats": 6}
        reply = browser.client.post(f"/t/{game.code}/{what}/", form)
        if reply.status_code == 302 and what in ("join", "household", "approve"):
            self.yeses.add((game.pk, browser.person))
        return None

    def change_club(self):
        pick = self.chance.choice
        club, leader = pick([(self.family, self.petra), (self.school, self.tess)])
        person = pick([one for one in self.grown_ups if one != leader])
        what = pick(["join", "join", "remove", "bring", "cup"])
        if what == "join":
            f.member(club, person)
        elif what == "remove":
            membership.remove_member(club.pk, leader, person.pk)
        elif what == "bring":
            child = pick([self.mia, self.noor])
            membership.bring_child(club.pk, child.guardian, child.pk)
        else:
            leading.start_cup(club.pk, leader, 1, list(self.names))
            self.games = [*self.games, club.tables.latest("pk")][-TABLES_IN_VIEW:]

    def change_block(self):
        parent, other = (
            self.chance.choice([self.petra, self.nadia]),
            self.chance.choice(self.grown_ups),
        )
        if parent.blocks.filter(blocked=other).exists():
            household.unblock(parent, other.pk)
        else:
            household.block(parent, other.pk)

    def change_ban(self):
        person = User.objects.get(pk=self.chance.choice([self.stan, self.nadia]).pk)
        (moderation.ban if person.is_active else moderation.unban)(person)
        for one in (person, *person.children.all()):
            self.log_in_again(one.pk)

    def log_in_again(self, pk):
        """The old login's sockets stay open, and are a visitor's from now on."""
        person, browser = User.objects.get(pk=pk), self.own[pk]
        is_banned = not User.objects.get(pk=person.household_id).is_active
        browser.client = Client() if is_banned else f.client_of(person)
        browser.person = None if is_banned else pk
        for tab in browser.tabs:
            tab.person = None

    def change_device(self):
        tablet = self.tablet
        if self.chance.random() < 0.3:
            devices.take_away(self.mia)
            self.log_in_again(self.mia.pk)
        elif tablet.person == self.petra.pk:
            tablet.client.post("/who/", {"person": self.mia.pk})
            tablet.person = self.mia.pk
        else:
            tablet.client.post("/grown-ups/", {"question": signed_question(12, 3), "answer": "36"})
            tablet.person = self.petra.pk

    def named_in(self, text):
        return [pk for pk, name in self.names.items() if name in text]

    def check_pages(self):
        child = self.own[self.chance.choice([self.mia, self.noor]).pk]
        for browser in (child, *self.chance.sample(self.browsers, 2)):
            for game in self.games:
                path = f"/t/{game.code}/{self.chance.choice(TABLE_PAGES)}"
                reply = browser.client.get(path)
                assert reply.status_code < 500
                self.hidden += reply.status_code in (403, 404)
                for person in self.named_in(reply.text):
                    assert self.rules.at_table(browser.person, person, game.pk), (
                        browser.person,
                        path,
                    )
                    self.shown += person != browser.person and self.rules.people[person].is_child
        browser = self.chance.choice(self.browsers)
        clubs = [f"/clubs/{club.pk}/" for club in (self.family, self.school)]
        for path in (
            "/",
            self.chance.choice(["/me/", "/lobby/", "/people/", "/u/Petronella/", *clubs]),
        ):
            for person in self.named_in(browser.client.get(path).text):
                assert self.rules.elsewhere(browser.person, person), (browser.person, path, person)

    def check_sockets(self, before):
        """A new socket brings its room up to date, and a pong follows all that was pushed."""
        for game in self.games:
            for browser in self.chance.sample(self.browsers, 2):
                self.connect(browser, game)
        for browser in self.browsers:
            for tab in list(browser.tabs):
                is_open = self.drain(tab.socket)
                self.check_tab(
                    tab, browser.person if browser is self.tablet else tab.person, before
                )
                if not is_open or tab.game not in [game.pk for game in self.games]:
                    tab.socket.close()
                    browser.tabs.remove(tab)

    def check_tab(self, tab, viewer, before):
        named = set(self.named_in("".join(tab.socket.heard)))
        # A tab that was left open has moments to close, in which it may show nobody new.
        for person in named - tab.on_screen if viewer != tab.opened_by else named:
            was_allowed = tab.game in before.games and before.at_table(viewer, person, tab.game)
            assert was_allowed or self.rules.at_table(viewer, person, tab.game), (viewer, person)
        tab.on_screen |= named
        tab.socket.heard.clear()

    def connect(self, browser, game):
        with suppress(InvalidStatus, ConnectionClosed):
            socket = TableSocket(self.server, game.code, session_key=browser.session_key)
            if any((tab.game, tab.person) == (game.pk, browser.person) for tab in browser.tabs):
                socket.close()
            else:
                browser.tabs.append(Tab(socket, game.pk, browser.person))

    @staticmethod
    def drain(socket):
        try:
            socket.send(ping="1")
            socket.read_to("<!--pong-->")
        except ConnectionClosed:
            return False
        return True


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(2))
def test_no_page_or_socket_shows_a_child_to_a_stranger_or_a_stranger_to_a_child(server, seed):
    town = Town(server, seed)
    try:
        for _ in range(STEPS):
            town.step()
    finally:
        for browser in town.browsers:
            for tab in browser.tabs:
                tab.socket.close()
    assert town.shown
    assert town.hidden
