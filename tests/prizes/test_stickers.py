"""What earns a sticker, and how a new one is shown."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.accounts.models import User
from games.bots.simulation import bot, play, simulate
from games.models import FirstTap, Game, Result
from games.people.services.guest_merge import merge
from games.prizes.catalogue import QUICK_TURNS, STICKERS
from games.prizes.queries import book_of, earned_stickers
from games.results.services.ledger import void_result
from games.rounds.services import leading
from games.rules import Options, positions
from games.rules.facts import Facts
from games.rules.highlights import Feat, highlights_of
from games.tables.services import absence
from tests.prizes.earners import solve, use
from tests.support import factories as f
from tests.trail.support import played, walked

pytestmark = pytest.mark.django_db


def has(user):
    return {sticker.key for sticker in earned_stickers(user)}


def new(user, game=None):
    reply = f.client_of(user).post("/prizes/new/", {"game": game.code if game else ""})
    return re.findall(r'data-sticker="([\w-]+)"', reply.text)


def deal_with(feat, options):
    """The first one that Sharp wins so from seat 0."""
    for deal in range(2000):
        game = play(options, f.seed(deal), 0, [bot("sharp")] * len(options.spots))
        history = list(positions(options, game.seed, 0, game.moves))
        if feat(highlights_of(Facts.of(history, len(options.spots)), history[-1][0].view, 0)):
            return deal
    raise AssertionError("no such deal")


@pytest.mark.parametrize(
    ("key", "edition", "feat"),
    [
        ("chain-7", "classic", lambda found: found.chain_ended - found.chain_began == 6),
        ("comeback", "classic", lambda found: found.comeback == 4),
        ("quick-hand", "classic", lambda found: found.turns_to_win == 2),
        ("steal-win", "bicycle", lambda found: found.feats & Feat.WON_BY_A_STEAL),
    ],
)
def test_a_great_moment_earns_its_sticker_for_its_maker_and_a_void_takes_it(key, edition, feat):
    ann, bob = f.guest(), f.guest()
    game = f.waiting(ann, bob, edition=edition)
    game = f.play(f.start(game, deal_with(feat, f.options_of(game))))
    assert (key in has(ann), key in has(bob)) == (True, False)
    void_result(game)
    assert has(ann) == has(bob) == set()


def test_every_sticker_of_games_comes_up_in_play_and_the_rare_ones_are_rare():
    counts = dict.fromkeys([*(feat.name for feat in Feat), "chain", "quick"], 0)
    for options in (
        Options("bicycle", (10, 10), "hand"),
        Options("classic", (10,) * 4, "hand", ("J",)),
        Options("classic", (2, 2, 2, 2), "match", ("J",)),
    ):
        for game in simulate(options, [bot("sharp")] * len(options.spots), 200, 0):
            history = list(positions(options, game.seed, game.first, game.moves))
            facts = Facts.of(history, len(options.spots))
            found = highlights_of(facts, history[-1][0].view, 0, in_a_round=True)
            for feat in Feat(found.feats):
                counts[feat.name] += 1
            counts["chain"] += facts.chains[0] >= STICKERS["chain-10"].goal
            counts["quick"] += 0 < found.turns_to_win <= QUICK_TURNS
    assert all(counts.values()), counts
    assert max(counts["chain"], counts["quick"]) < 20


def test_someone_who_has_done_everything_has_every_sticker():
    parent = f.account()
    mia = walked(f.child(parent, style="counting"), 60)
    for day in range(30):
        solve(mia, day, (5, 7, 10))
    counted(mia, [True] * 100)
    for other in (parent, *(f.guest() for _ in range(5))):
        game = f.finished(mia, other)
    best = {"feats": sum(Feat), "longest_chain": 10, "comeback": 4, "turns_to_win": 2}
    Result.objects.filter(player=mia.pk).update(**best)
    assert STICKERS.keys() - has(mia) == {"ten-wins", "hundred-games", "five-hundred-games"}
    model = vars(game.results.get(player=mia.pk))
    games = Game.objects.bulk_create(Game() for _ in range(494))
    Result.objects.bulk_create(
        Result(
            **{k: v for k, v in model.items() if k not in ("_state", "id", "game_id")}, game=each
        )
        for each in games
    )
    assert has(mia) == STICKERS.keys()


def test_a_game_that_was_left_earns_nothing():
    ann, bob = f.guest(), f.guest()
    game = f.play(f.playing(ann, bob), lambda view: view.turns > 4)
    absence.resign(game.code, ann)
    assert has(ann) == set()
    assert {"first-game", "first-win", "friend"} <= has(bob)
    assert not {"photo-finish", "wild-finish", "comeback", "quick-hand"} & has(bob)


def test_the_whole_family_is_needed_and_a_newcomer_takes_nothing_away():
    parent = f.account()
    mia, leo, gran = f.child(parent), f.child(parent, "Leo", "lion"), f.relative(parent)
    for other in (parent, leo):
        f.finished(mia, other)
        assert "family" not in has(mia)
    f.finished(gran, mia)
    assert ("family" in has(mia), "family" in has(gran)) == (True, False)
    f.child(parent, "Ivy", "frog")
    assert "family" in has(mia)


def test_a_friend_is_no_family_and_a_class_has_its_rounds():
    ann = f.account()
    f.finished(ann, f.guest())
    assert not {"family", "cup"} & has(ann)
    club = f.club(ann)
    ada, _bo = (f.pupil(club, is_here=True) for _ in range(2))
    f.play(leading.start_round(club.pk, ann).tables.get())
    assert "cup" in has(ada)
    assert book_of(ada).total == book_of(ann).total - 1


def counted(child, answers, card_set="numerals"):
    start, dice = timezone.now() - timedelta(days=900), Random(0)
    start += timedelta(minutes=child.first_taps.count())
    FirstTap.objects.bulk_create(
        FirstTap(
            user=child,
            version=0,
            level="counting",
            card_set=card_set,
            number=(number := dice.randint(1, 10)),
            tapped=number * is_right,
            made_at=start + timedelta(minutes=at),
        )
        for at, is_right in enumerate(answers)
    )


def test_a_card_set_is_mastered_by_28_of_30_in_that_set_however_long_ago():
    mia = f.child(f.account())
    assert book_of(mia).total == 40
    counted(mia, [False] * 3 + [True] * 27)
    counted(mia, [True] * 5, "dots")
    assert ("card-set" in has(mia), book_of(mia).total) == (False, 42)
    counted(mia, [True] + [False] * 40)
    assert "card-set" in has(mia)


def test_a_month_of_puzzles_may_be_filled_in_late():
    ann = f.guest()
    for day in range(29):
        solve(ann, day, on=200)
    assert "month" not in has(ann)
    solve(ann, 29, on=900)
    assert "month" in has(ann)


def test_a_new_sticker_is_shown_once_and_again_only_if_a_void_took_it():
    ann = f.account()
    game = played(ann)
    assert new(ann, game)[:2] == ["first-game", "first-win"]
    assert new(ann, game) == new(ann) == []
    void_result(game)
    assert new(ann, game) == []
    assert "first-game" in new(ann, played(ann))


def test_a_prize_comes_first_and_is_used_from_the_result():
    ann = f.account()
    reply = f.client_of(ann).post("/prizes/new/", {"game": played(ann, 10).code})
    assert re.findall(r'data-sticker="([\w-]+)"', reply.text)[0] == "waves"
    assert f"{len(has(ann))} new stickers!" in reply.text
    assert re.findall(r'name="prize" value="(\w+)"', reply.text) == ["waves"]


def test_a_shared_screen_shows_each_players_own_and_a_watcher_gets_none():
    parent = f.account()
    mia = f.child(parent)
    game = f.finished(mia, parent)
    assert new(f.guest(), game) == []
    assert f.Client().post("/prizes/new/", {"game": game.code}).status_code == 204
    assert not mia.shown_stickers.exists()
    game.seats.update(device=parent)
    assert new(parent, game)
    assert [set(each.shown_stickers.values_list("key", flat=True)) for each in (mia, parent)] == [
        has(mia),
        has(parent),
    ]


def test_what_a_guest_was_shown_is_not_shown_to_their_account():
    guest, ann = f.guest(), f.account()
    assert new(guest, played(guest))
    merge(guest, ann)
    assert (new(ann), "first-win" in has(ann)) == ([], True)


def test_a_face_stays_on_when_a_void_takes_its_sticker_and_cannot_be_put_on_again():
    ann = walked(f.account(avatar="pig"), 19)
    game = played(ann, 20)
    use(ann, "koala")
    void_result(game)
    assert ("koala" in has(ann), User.objects.get(pk=ann.pk).avatar) == (False, "koala")
    assert 'value="koala"' in f.client_of(ann).get("/accounts/settings/").text
    use(ann, "usual-face")
    assert (use(ann, "koala").status_code, ann.avatar) == (403, "pig")
