"""A query that is written once finds what the ORM would."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db as djangos
from django.contrib.sessions.models import Session
from django.forms import model_to_dict
from django.utils import timezone

from games.accounts.models import User
from games.accounts.sessions import SessionStore
from games.models import Game, Membership, prepared
from games.queries.clubs.members import memberships_of
from games.statements import WrittenOnce, aware
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def test_it_is_built_once_and_takes_new_values_each_time():
    built = []

    @WrittenOnce
    def opened(host, before):
        built.append(host)
        return Game.objects.filter(created_at__lt=before, host=host).order_by("pk")

    ann, bob = f.account(), f.account()
    first, second, bobs = f.waiting(ann), f.waiting(ann), f.waiting(bob)
    later = timezone.now() + timedelta(seconds=1)
    assert opened.instances(ann.pk, later) == [first, second]
    assert opened.column(ann.pk, second.created_at) == [first.pk]
    assert opened.first(bob.pk, later).created_at == bobs.created_at
    assert opened.first(bob.pk, bobs.created_at) is None
    assert len(built) == 1


def test_text_stays_a_value():
    named = WrittenOnce(lambda name: User.objects.filter(username=name).values_list("date_joined"))
    ann = f.account("Ann")
    assert list(map(aware, named.column("Ann"))) == [ann.date_joined]
    assert named.rows("' OR 'a' = 'a") == named.rows("%s") == []


def test_memberships_come_whole_with_their_people():
    club = f.club()
    f.helper(club), f.pupil(club, is_here=True)
    stored = Membership.objects.order_by("pk")
    assert [(model_to_dict(m), model_to_dict(m.user)) for m in memberships_of(club)] == [
        (model_to_dict(m), model_to_dict(m.user)) for m in stored
    ]


def test_revisions_leave_out_games_that_have_gone():
    game = f.playing(f.guest(), "easy")
    assert prepared.revisions([game.pk, game.pk + 1]) == {game.pk: game.revision}


def test_a_session_that_django_stored_opens_until_it_expires():
    stored = djangos.SessionStore()
    stored["kept"] = "yes"
    stored.save()
    assert SessionStore(stored.session_key).load() == {"kept": "yes"}
    Session.objects.update(expire_date=timezone.now())
    expired = SessionStore(stored.session_key)
    assert (expired.load(), expired.session_key) == ({}, None)
