"""Finished games with chosen placings, written by the real ledger service without playing them."""

from django.db import transaction
from django.utils import timezone

from games import rules
from games.models import Ending, Game, Result, Seat, Standing, Status
from games.results.services.ledger import rebuild, record_results
from games.results.services.ratings import RATING_FIELDS
from games.tools.errors import Refused
from tests.support.factories import seed
from tests.support.racing import race


def ended(*players, places=None, chains=None, at=None, **options):
    """`players` are users or "bot", placed in the order given unless `places` says otherwise."""
    count = len(players)
    state = rules.new_game(rules.Options("classic", (10,) * count, "hand", ("J",)), seed(0), 0)
    view = state.view._replace(turns=12, winner=0, longest_chains=chains or (1,) * count)
    with transaction.atomic():
        game = Game(
            status=Status.FINISHED, ending=Ending.WON, finished_at=at or timezone.now(), **options
        )
        game.write_state(state._replace(view=view))
        game.save()
        seats = Seat.objects.bulk_create(
            Seat(
                game=game,
                index=index,
                place=places[index] if places else index + 1,
                **({"bot": "bolt"} if player == "bot" else {"user": player}),
            )
            for index, player in enumerate(players)
        )
        record_results(game, seats, view)
    return game


def standing(user, opponents="people", edition=""):
    found = Standing.objects.filter(user=user, opponents=opponents, edition=edition).first()
    return found or Standing()


def all_numbers():
    fields = [field.attname for field in Standing._meta.fields if not field.primary_key]
    return (
        list(Standing.objects.order_by("user", "opponents", "edition").values(*fields)),
        list(Result.objects.order_by("pk").values(*RATING_FIELDS)),
    )


def assert_equals_a_rebuild():
    kept = all_numbers()
    Standing.objects.all().delete()
    Result.objects.filter(rating_change__isnull=False).update(**dict.fromkeys(RATING_FIELDS, 7))
    rebuild()
    assert all_numbers() == kept


def at_once(jobs):
    assert not any(isinstance(outcome, Refused) for outcome in race(*jobs))
