import pytest
from django.utils import timezone

from games.accounts.models import User
from games.clubs.services import membership
from games.home.queries import home_of
from games.models import Ending, Game, Status
from games.people.queries.scores import friends_of
from games.people.services import accounts, household
from games.results.services import ledger
from games.site import services as site_services
from games.site.queries import IDLE_GAME
from games.tables.queries.table import load_table
from games.tables.services import challenges, hosting, rematches, waiting_room
from games.tools.errors import NoSuchTable, NotAllowed
from tests.support import factories as f
from tests.support.racing import race


@pytest.fixture
def friends(db):
    ann, bob = f.account("Ann"), f.account("Bob")
    f.finished(ann, bob, edition="bicycle", turn_seconds=30).seats.update(is_away=True)
    return ann, bob


def home(user):
    return home_of(User.objects.get(pk=user.pk), timezone.now())


def wins(game):
    return [player.wins for player in load_table(game.code).players]


def test_a_challenge_waits_for_a_yes_and_then_deals_the_game_that_they_last_played(friends):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    assert (game.status, game.edition, game.clock) == (Status.WAITING, "bicycle", 0)
    assert [table.code for table in home(bob).invitations] == [game.code]
    game.seats.update(is_away=True)
    assert f.client_of(bob).post(f"/t/{game.code}/ready/").url == game.get_absolute_url()
    assert f.fresh(game).status == Status.PLAYING


def test_the_score_runs_on_from_game_to_game_and_leaves_out_a_void_one(friends):
    ann, bob = friends
    game = challenges.challenge(bob, ann.pk)
    assert wins(game) == [0, 1]
    waiting_room.be_ready(game.code, ann)
    bob_won = f.view_of(f.play(game)).winner == 0
    score = [1, 1] if bob_won else [0, 2]
    assert wins(game) == score
    assert [list(friend.score) for friend in friends_of(bob)] == [score]
    assert [list(friend.score) for friend in friends_of(ann)] == [score[::-1]]
    assert wins(Game.objects.get(code=rematches.rematch(game.code, ann))) == score
    ledger.void_result(f.fresh(game))
    assert friends_of(bob)[0].score == (0, 1)


def test_asking_again_or_asking_back_leads_to_the_same_table(friends):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    assert challenges.challenge(ann, bob.pk) == game
    assert f.fresh(game).status == Status.WAITING
    assert challenges.challenge(bob, ann.pk) == game
    assert f.fresh(game).status == Status.PLAYING


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_each_other_at_once_get_one_game():
    ann, bob = f.account(), f.account()
    f.finished(ann, bob)
    race(lambda: challenges.challenge(ann, bob.pk), lambda: challenges.challenge(bob, ann.pk))
    assert list(Game.objects.order_by("pk").values_list("status", flat=True)) == [
        Status.FINISHED,
        Status.PLAYING,
    ]


def test_only_a_private_game_a_household_or_a_club_gives_the_right(db):
    ann, stranger, fellow = f.account(), f.account(), f.guest()
    f.finished(ann, stranger, is_public=True)
    membership.join_club(membership.create_club(ann, "Family"), fellow)
    mia, others_child = f.child(ann), f.child(fellow)
    for person in (fellow, mia):
        assert challenges.challenge(ann, person.pk).status == Status.WAITING
    for asker, asked in ((ann, stranger), (ann, others_child), (fellow, mia), (ann, ann)):
        with pytest.raises(NotAllowed):
            challenges.challenge(asker, asked.pk)


def test_a_refusal_closes_the_table_and_the_asker_is_told(friends):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    f.client_of(bob).post(f"/t/{game.code}/decline/")
    assert f.fresh(game).ending == Ending.DECLINED
    assert "can’t play just now" in f.client_of(ann).get("/").text
    assert "can’t play just now" not in f.client_of(bob).get("/").text
    assert challenges.challenge(ann, bob.pk) != game


@pytest.mark.parametrize(
    "go",
    [challenges.decline, lambda code, user: accounts.delete_account(user)],
    ids=["declines", "is deleted"],
)
def test_when_one_of_three_will_not_come_the_others_play(db, go):
    ann, bob, cy = f.account(), f.account(), f.account()
    old = f.finished(ann, bob, cy)
    old.seats.update(is_away=True)
    code = rematches.rematch(old.code, ann)
    waiting_room.be_ready(code, bob)
    go(code, cy)
    table = load_table(code)
    assert (table.setup.status, len(table.players)) == (Status.PLAYING, 2)


@pytest.mark.parametrize(
    "go",
    [waiting_room.leave, lambda code, user: accounts.delete_account(user)],
    ids=["leaves", "is deleted"],
)
def test_a_challenge_ends_when_its_asker_goes(friends, go):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    game.seats.update(is_away=False)
    go(game.code, ann)
    assert f.fresh(game).ending == Ending.CLOSED
    assert not home(bob).invitations


def test_asking_back_never_stakes_a_rating(db):
    ann, bob = f.account(), f.account()
    code = rematches.rematch(f.finished(ann, bob, is_rated=True).code, ann)
    game = challenges.challenge(bob, ann.pk)
    assert (game.code, f.fresh(game).status) == (code, Status.WAITING)


def test_a_challenge_expires(friends):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    site_services.clear_away(timezone.now() + IDLE_GAME * 1.01)
    assert not home(bob).invitations
    page = f.client_of(bob).post(f"/t/{game.code}/ready/", follow=True)
    assert "Nobody answered the challenge in time" in page.text


def test_a_block_covers_the_household_by_every_way_in_until_it_is_lifted(friends):
    ann, bob = friends
    mia = f.child(ann)
    with_mia = f.finished(mia, bob)
    pending = challenges.challenge(bob, mia.pk)
    household.block(ann, bob.pk)
    assert f.fresh(pending).is_over
    for person in (ann, mia):
        assert bob not in [friend.user for friend in friends_of(person)]
        with pytest.raises(NotAllowed):
            challenges.challenge(bob, person.pk)
        with pytest.raises(NoSuchTable):
            waiting_room.join(f.waiting(person).code, bob)
    assert [p.name for p in load_table(rematches.rematch(with_mia.code, bob)).players] == ["Bob"]
    household.unblock(ann, bob.pk)
    assert challenges.challenge(bob, ann.pk).status == Status.WAITING


def test_a_block_calls_off_the_households_own_challenge_too(friends):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    household.block(ann, bob.pk)
    assert f.fresh(game).is_over


def test_someone_elses_rematch_never_brings_the_two_together(friends):
    (ann, bob), cy = friends, f.account("Cy")
    old = f.finished(ann, bob, cy)
    household.block(ann, bob.pk)
    assert [p.name for p in load_table(rematches.rematch(old.code, cy)).players] == ["Ann", "Cy"]


def test_changing_an_option_answers_for_nobody(friends):
    ann, bob = friends
    game = challenges.challenge(ann, bob.pk)
    game.seats.update(is_away=False)
    hosting.configure(game.code, ann, {"speed": "fast"})
    assert [table.code for table in home(bob).invitations] == [game.code]


def test_a_child_answers_a_parents_challenge_on_the_same_tablet(db):
    parent = f.account()
    mia = f.child(parent, head_start=3)
    game = challenges.challenge(parent, mia.pk)
    waiting_room.seat_relative(game.code, parent, mia.pk)
    assert f.view_of(game).sizes == (10, 3)
