"""First taps for the report's tests."""

from datetime import timedelta

from django.utils import timezone

from games.models import FirstTap
from tests.counting.scenes import way


def tap(child, number, tapped, *, days_ago=0, level="blank", **fields):
    """`tapped` has one spot for each try."""
    fields.setdefault("made_at", timezone.now() - timedelta(days=days_ago))
    fields |= {"level": way(level)["style"], "card_set": way(level)["card_set"]}
    FirstTap.objects.bulk_create(
        FirstTap(user=child, version=0, number=number, tapped=spot, **fields) for spot in tapped
    )
