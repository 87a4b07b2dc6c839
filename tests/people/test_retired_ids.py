"""However a person is deleted, whoever got their id next would get nothing of theirs."""

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import BigIntegerField
from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import head_to_head
from games.models import FormerMember, Result
from games.people.services.accounts import delete_account
from tests.results.support import assert_equals_a_rebuild, ended
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("delete", [delete_account, User.delete])
def test_nothing_is_left_under_the_id(delete):
    ann = f.account("Ann")
    club, number = f.club(ann), f.account("Bob").pk
    for name in ("Bob", "Bea"):  # two people, one after the other, with one id
        person, _ = User.objects.get_or_create(pk=number, defaults={"username": name})
        assert not Result.objects.filter(player=number).exists()
        for _ in range(2):
            ended(person, ann, is_rated=True)
        FormerMember.objects.create(club=club, player=number, left_at=timezone.now())
        LogEntry.objects.log_actions(ann.pk, [person], CHANGE, f"Renamed to {name}")
        delete(person)

    theirs = set(Result.objects.filter(user=None).values_list("player", flat=True))
    assert len(theirs) == 2
    assert max(theirs) < 0
    assert set(FormerMember.objects.values_list("player", flat=True)) == theirs
    assert set(LogEntry.objects.values_list("object_id", "change_message")) == {(None, "")}
    assert [tuple(duel) for duel in head_to_head(ann, [ann], club)] == [(None, 0, 4)]
    assert_equals_a_rebuild()


def test_no_other_table_holds_an_id_as_a_bare_number():
    """One that does belongs in `retire_id`."""
    bare = {
        str(field)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, BigIntegerField) and not field.primary_key
    }
    assert bare == {"games.Result.player", "games.FormerMember.player"}
