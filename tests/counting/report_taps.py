"""First taps for the report's tests."""

from datetime import timedelta

from django.utils import timezone

from games.models import FirstTap


def tap(child, number, tapped, *, days_ago=0, level="blank", **fields):
    """`tapped` has one spot for each try."""
    fields.setdefault("made_at", timezone.now() - timedelta(days=days_ago))
    FirstTap.objects.bulk_create(
        FirstTap(user=child, version=0, level=level, number=number, tapped=spot, **fields)
        for spot in tapped
    )
