"""What earns a sticker, and how a new one is shown."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from games.accounts.models import User
from games.bots.simulation import bot, play, simulate
from games.models import FirstTap, Game, Result, ShownSticker
from games.people.services.guest_merge import merge
from games.people.services.household import delete_child
from games.prizes.catalogue import QUICK_TURNS, STICKERS
from games.prizes.queries import book_of, earned_stickers, shown_to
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


def asked(user, game=None):
    return f.client_of(user).get("/prizes/new/", {"game": game.code if game else ""})


def new(user, game=None):
    """As a page asks for them, and says that it has shown them."""
    reply, shown = asked(user, game), MultiValueDict()
    pairs = re.findall(r'name="(shown-\d+)" value="([\w-]+)"', reply.text)
    for name, key in pairs:
        shown.appendlist(name, key)
    f.client_of(user).post(reply.wsgi_request.get_full_path(), dict(shown.lists()))
    return [key for _name, key in pairs]


def all_new(user, game=None):
    return [key for batch in iter(lambda: new(user, game), []) for key in batch]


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


def test_each_new_sticker_is_shown_once_and_again_only_if_a_void_took_it():
    ann = f.account()
    game = played(ann, 10)
    assert asked(ann, game).text.count("data-sticker") == 3  # and nobody saw these
    assert sorted(all_new(ann, game)) == sorted(has(ann))
    assert new(ann) == []
    void_result(game)
    assert new(ann, game) == []
    assert "first-game" in new(ann, played(ann))


def test_saying_that_a_sticker_was_shown_earns_nothing():
    ann, bob = f.account(), f.account()
    played(bob)
    sent = {f"shown-{ann.pk}": ["family", "<b>"], f"shown-{bob.pk}": "first-game"}
    assert f.client_of(ann).post("/prizes/new/", sent).status_code == 204
    assert (has(ann), ShownSticker.objects.count()) == (set(), 0)


def test_a_prize_comes_first_and_is_offered_unless_it_is_in_use():
    ann = f.account()
    game = played(ann, 10)
    assert re.findall(r'data-sticker="([\w-]+)"', asked(ann, game).text)[0] == "waves"
    assert re.findall(r'name="prize" value="(\w+)"', asked(ann, game).text) == ["waves"]
    use(ann, "waves")
    assert "Use it" not in asked(ann, game).text


def test_a_shared_screen_shows_each_players_own_and_a_watcher_gets_none():
    parent = f.account()
    mia = f.child(parent)
    game = f.finished(mia, parent)
    assert new(f.guest(), game) == []
    assert f.Client().get("/prizes/new/", {"game": game.code}).status_code == 204
    game.seats.update(device=parent)
    assert new(parent, game)[:2] == ["first-game", "first-game"]
    all_new(parent, game)
    assert [shown_to(each) for each in (mia, parent)] == [has(mia), has(parent)]


def test_what_a_guest_was_shown_is_not_shown_to_their_account():
    guest, ann = f.guest(), f.account()
    assert all_new(guest, played(guest))
    merge(guest, ann)
    assert (new(ann), "first-win" in has(ann)) == ([], True)


def test_the_familys_sticker_outlasts_a_second_parents_coming_and_a_childs_going():
    dad, mum = f.account(), f.account()
    mia = f.child(mum)
    game = f.finished(mia, mum)
    f.second_parent(mum, dad)
    assert "family" in has(mum) & has(mia)
    all_new(mum)
    delete_child(mia)
    assert "family" in has(mum)
    void_result(game)
    assert "family" not in has(mum)


def test_a_face_stays_on_when_a_void_takes_its_sticker_and_cannot_be_put_on_again():
    ann = walked(f.account(avatar="pig"), 19)
    game = played(ann, 20)
    use(ann, "koala")
    void_result(game)
    assert ("koala" in has(ann), User.objects.get(pk=ann.pk).avatar) == (False, "koala")
    assert 'value="koala"' in f.client_of(ann).get("/accounts/settings/").text
    use(ann, "usual-face")
    assert (use(ann, "koala").status_code, ann.avatar) == (403, "pig")
