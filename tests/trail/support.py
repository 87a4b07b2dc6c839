"""Steps whose endings are known."""

from functools import cache
from unittest import mock

from games.models import Game, StepResult
from games.tables.services import dealing
from games.trail import services
from games.trail.queries import progress_of
from games.trail.stars import Star
from games.trail.steps import STEPS
from tests.support import factories as f

ALL = Star.FINISHED | Star.WON | Star.CAREFUL


def rules_of(deal, head_start=0):
    others = (each.head_start or deal.spots for each in deal.opponents)
    return Game(**deal.options).for_rules((deal.spots_for(head_start), *others))


@cache
def seed_won_by(step, seat, head_start):
    options = rules_of(STEPS[step].play, head_start)
    return f.seed(f.find_deal(options, lambda view: view.winner == seat))


def begun(user, step=1, winner=0):
    """On a deal that `winner` wins if Sharp plays every seat, and the person starts."""
    seed = seed_won_by(step, winner, user.head_start)
    with mock.patch.object(dealing, "new_seed", return_value=seed):
        return services.play_game(user, STEPS[step])


def played(user, step=1, winner=0):
    return f.play(begun(user, step, winner))


def walked(user, last, stars=ALL):
    steps = range(1, last + 1)
    StepResult.objects.bulk_create(StepResult(user=user, step=n, stars=stars) for n in steps)
    return user


def having_won(user, *rungs):
    for rung in rungs:
        user.step_results.create(step=10 * rung, stars=Star.FINISHED | Star.WON)
    return user


def stars(user):
    return progress_of(user).stars


def tap(client, step, *acts, **fields):
    """Each act is a spot or a tool. Returns the last reply."""
    for act in acts:
        sent = {"move": f"place {act}"} if isinstance(act, int) else {"tool": act}
        reply = client.post(f"/ladder/{step}/", sent | fields, headers={"HX-Request": "true"})
    return reply
