"""A small site with someone in every role, and requests to it that are undone afterwards."""

import io
import re
import zipfile
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client, override_settings
from django.utils import timezone

from games.accounts.models import User
from games.admin.operations import log
from games.alerts.services import messages, push
from games.clubs.services import membership
from games.models import Block, Destination, Game, Membership, Presence, Seat
from games.people.services import devices, moderation
from games.people.views.handover import signed_question
from games.tables.services import absence, quick_match, waiting_room
from tests.admin.support import moderator, report
from tests.people.helpers import offer_guest
from tests.security import alone, family, school
from tests.support import factories as f
from tests.support.staged import staged
from trash_site.owner import link

GROWN_UPS = ("visitor", "guest", "outsider", "player", "host", "banned", "moderator", "superuser")
# Mia is chosen on the parent's tablet, and Leo has his own. The neighbour is another family's.
FAMILIES = ("parent", "child", "childs_device", "neighbour")
ROLES = GROWN_UPS + FAMILIES
# The playing pupil is in another class of the same teacher and helper, at a round's table.
SCHOOL_ROLES = ("teacher", "helper", "pupil", "playing_pupil", "other_teacher", "other_pupil")
PUPILS_NAME = "Ada Quillfeather"
TYPED_NAME = "Grandma Zelda"
CHILDS_NAME = "Mia Quixote"
EMAIL = "hosts.own@example.org"
CSRF_TOKEN = "a" * 32
_FLEETING = (
    *map(Seat._meta.get_field, ("is_away", "presence_changed_at")),
    Game._meta.get_field("revision"),
    Membership._meta.get_field("here_until"),
)


class People:
    """The guest and the outsider sit nowhere. The banned user sat and belonged until the ban."""

    def __init__(self):
        self.visitor, self.guest, self.outsider = None, f.guest(), f.account("Olga")
        self.player, self.host = f.account("Pat"), f.account("Hana", email=EMAIL)
        self.banned, self.moderator = f.account("Ben"), moderator("Maud")
        self.superuser = f.account("Root", is_staff=True, is_superuser=True)
        self.parent, self.neighbour = f.account("Petra"), f.account("Nadia")
        self.child = f.chosen(f.child(self.parent, CHILDS_NAME))
        self.childs_device = f.child(self.parent, "Leo", "lion")
        self.neighbours_child = f.child(self.neighbour, "Noor")
        User.objects.update(avatar="fox")  # so that picking another face is always a change
        self.sessions = {
            role: f.client_of(getattr(self, role)).session.session_key for role in ROLES[1:]
        }


class World(People):
    """Every table is private, except the quick match. `grandma` is a guest who has gone away."""

    def __init__(self):
        super().__init__()
        host, player, self.grandma = self.host, self.player, f.guest()
        self.waiting = f.waiting(host, player, "easy")
        self.unready = f.waiting(host, player)
        self.unready.seats.update(is_ready=False)
        self.running = f.waiting(host, player, self.banned)
        for game in (self.waiting, self.running):
            waiting_room.join(game.code, self.grandma, TYPED_NAME)
        waiting_room.add_extra(self.waiting.code, player, "")
        self.running = f.start(self.running, deal=1, first=1)
        self.running.seats.filter(user=self.grandma).update(
            is_away=True, presence_changed_at=timezone.now() - timedelta(hours=1)
        )
        # However long a test takes, the player has not wandered off.
        Game.objects.filter(pk=self.running.pk).update(active_at=timezone.now() + timedelta(days=1))
        self.handed_over = f.playing(host, player, deal=2)
        absence.hand_to_bot(self.handed_over.code, None, self.handed_over.seats.get(index=1).pk)
        self.timed_out = f.playing(host, player, deal=4, turn_seconds=180)
        f.time_out(self.timed_out, 1)
        moderation.rename(self.outsider, "Olive")
        self.finished = f.playing(host, player, self.banned, deal=3)
        self.finished = f.play(self.finished)
        self.quick = quick_match.quick_match(host, size=3)
        quick_match.quick_match(player, size=3)
        Game.objects.filter(pk=self.quick.pk).update(offers_bots=True)

        self.bots_seat = self.waiting.seats.get(user=None)
        self.extra_seat = self.waiting.seats.get(is_extra=True)
        self.players_seat = self.running.seats.get(user=player)
        self.grandmas_seat = self.running.seats.get(user=self.grandma)
        self.seat_link = absence.seat_link_token(self.running.code, host, self.grandmas_seat.pk)

        push.site_key()
        browser = Destination.objects.create(user=host, service="push.apple.com", address="gone")
        address = Destination.objects.create(user=player, service="mail", address="p@example.org")
        self.stop_link = messages.token(messages.STOP, browser)
        self.confirm_link = messages.token(messages.CONFIRM, address)

        self.club = membership.create_club(host, "Kitchen Club")
        for member in (player, self.grandma, self.banned):
            membership.join_club(self.club, member)
        self.club_table = membership.open_club_table(self.club.pk, host)
        self.open_club = f.club(name="Porch Club")
        self.parents_table, self.childs_table = map(f.waiting, (self.parent, self.child))
        self.family_club = membership.create_club(self.parent, "Attic Club")
        membership.bring_child(self.family_club.pk, self.parent, self.child.pk)

        offer_guest(
            f.child(f.guest(), "Kit Keepsake").guardian, self.neighbour, self.sessions["neighbour"]
        )

        self.gate_question = signed_question(12, 3)
        devices.note_device(self.childs_device, self.sessions["childs_device"])
        self.device_code = devices.make_code(self.childs_device)

        for part in alone.PARTS:
            part.arrange(self)
        family.arrange(self)
        self.open_school()

        self.stranger, self.other_moderator = f.account("Stan"), moderator("Milo")
        Block.objects.create(user=self.outsider, blocked=self.stranger)
        self.reset_link = moderation.reset_link_path(self.stranger).split("/")[-2]
        self.report, self.result = report(self.stranger), self.finished.results.first()
        self.group = Group.objects.create(name="Referees")
        log(self.superuser, self.stranger, CHANGE, "Looked at.")
        self.set_up_token = link.token()
        self.log_entry = LogEntry.objects.get()
        # Later tests get a copy of this world, so no setting of the first may shape it.
        with override_settings(TRASH_INVITATION_ONLY=False):
            moderation.ban(self.banned)
        self.rows = stored_rows()

    @classmethod
    def copy(cls):
        """The same as a new one, in a twentieth of the time."""
        world = staged(cls)
        world.rows = stored_rows()
        return world

    def open_school(self):
        self.teacher, self.other_teacher = f.account("Tess"), f.account("Otto")
        self.classroom = f.club(self.teacher, "Class Kestrel")
        self.other_classroom = f.club(self.other_teacher, "Class Heron")
        self.helper = f.helper(self.classroom, "Hugo")
        self.pupil = f.pupil(self.classroom, PUPILS_NAME, is_here=True)
        self.classmate = f.pupil(self.classroom, "Bo", is_here=True)
        self.other_pupil = f.pupil(self.other_classroom, "Cy", is_here=True)
        for part in school.PARTS:
            part.arrange(self)
        for role in SCHOOL_ROLES:
            self.sessions[role] = f.client_of(getattr(self, role)).session.session_key

    def another_class(self, name):
        """With the classroom's teacher and helper."""
        club = f.club(self.teacher, name)
        membership.join_club(club, self.helper)
        club.memberships.filter(user=self.helper).update(is_helper=True)
        return club

    def fill(self, text):
        """Work out the {names} in a rule's text."""
        return text.format_map(vars(self))

    def path(self, rule):
        values = iter(rule.at)
        route = re.sub(r"\(\?P<.*?\)|<.*?>", lambda _: self.fill(next(values)), rule.route)
        return "/" + route.replace("^", "").replace("$", "")

    def form(self, rule):
        return {self.fill(name): self.fill(value) for name, value in rule.form.items()}

    def client(self, role, *, with_token=True):
        headers = {"X-CSRFToken": CSRF_TOKEN} if with_token else {}
        client = Client(enforce_csrf_checks=True, headers=headers)
        client.cookies[settings.CSRF_COOKIE_NAME] = CSRF_TOKEN
        if role in self.sessions:
            client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[role]
        return client

    def attempt(self, send, *args, **options):
        """Make one request, see what it did, and undo that."""
        with _undone():
            before = rows_written()
            response = send(*args, **options)
            after = self.rows if rows_written() == before else stored_rows()
        return Outcome(response, [name for name in after if after[name] != self.rows[name]])


class Outcome(NamedTuple):
    response: object
    changes: list  # names of models

    @property
    def shown(self):
        content = self.response.content
        if zipfile.is_zipfile(packed := io.BytesIO(content)):  # a workbook
            with zipfile.ZipFile(packed) as book:
                content = b"".join(map(book.read, book.namelist()))
        return content.decode() + self.response.get("Location", "")


def stored_rows():
    """The whole database, but for failed logins, who is present, and the count of pushes."""
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            meta = model._meta
            if meta.app_label != "axes" and model is not Presence:
                names = [f'"{field.column}"' for field in meta.fields if field not in _FLEETING]
                cursor.execute(f'SELECT {", ".join(names)} FROM "{meta.db_table}"')
                rows[model.__name__] = set(cursor.fetchall())
    return rows


def rows_written():
    """The database's own count, which is far quicker to read than the rows. In a transaction."""
    if connection.vendor == "sqlite":
        return connection.connection.total_changes
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_xact_user_tables"
        )
        return cursor.fetchone()[0]


@contextmanager
def _undone():
    cache.clear()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
