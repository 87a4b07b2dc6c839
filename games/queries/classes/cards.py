"""A pupil's card. Its token is worked out and never stored, so printing writes nothing."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Membership

_TOKEN = re.compile(r"([0-9]{1,18})-[0-9a-f]{24}")


def card_token(pupil: Membership) -> str:
    signed = f"{pupil.user.username} {pupil.cards_renewed}"
    return f"{pupil.pk}-{salted_hmac('games.card', signed, algorithm='sha256').hexdigest()[:24]}"


def pupil_of_card(token: str) -> Membership | None:
    if not (parts := _TOKEN.fullmatch(token)):
        return None
    pupils = Membership.objects.filter(user__classroom__isnull=False, user__is_active=True)
    pupil = pupils.select_related("user").filter(pk=parts[1]).first()
    return pupil if pupil and constant_time_compare(card_token(pupil), token) else None
