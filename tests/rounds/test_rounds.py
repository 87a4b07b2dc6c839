from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs.services import membership, presence
from games.models import Block, Ending, Game, Result, Round, Status
from games.people.services import moderation
from games.rounds.queries import is_running
from games.rounds.services import leading
from games.tables.queries import pace
from games.tables.queries.records import fault_in
from games.tables.services import absence, endings, timers
from games.tables.services.moves import submit_move
from games.tools.errors import NotAllowed, Refused
from tests.rounds.support import classroom, last_round, play_out, tables_of
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def mover(game):
    return game.seats.get(index=f.fresh(game).turn).user


def test_a_round_deals_those_who_are_here_and_no_leader():
    club, teacher, pupils = classroom(5)
    f.pupil(club, "Off sick")
    lapsed = f.pupil(club, "Gone home", is_here=True)
    club.memberships.filter(user=lapsed).update(here_until=timezone.now())
    for leader in (teacher, helper := f.helper(club)):
        presence.arrive(club.pk, leader)
    round_ = leading.start_round(club.pk, helper)
    tables = tables_of(round_)
    assert sorted(map(len, tables)) == [2, 3]
    assert set().union(*tables) == {pupil.pk for pupil in pupils}
    states = round_.tables.values_list("status", "host", "is_members_only", "turn_seconds")
    assert set(states) == {(Status.PLAYING, None, True, 0)}


def test_the_next_round_has_new_partners():
    club, teacher, _ = classroom(4)
    met = []
    for _ in range(3):
        met += map(frozenset, tables_of(leading.start_round(club.pk, teacher)))
        leading.end_round(club.pk, teacher)
    assert len(set(met)) == 6


def test_nobody_here_is_refused_and_one_alone_plays_a_bot():
    club, teacher, _ = classroom(0)
    with pytest.raises(Refused, match="Nobody is here"):
        leading.start_round(club.pk, teacher)
    assert not Round.objects.exists()
    pupil = f.pupil(club, is_here=True)
    assert tables_of(leading.start_round(club.pk, teacher)) == [{pupil.pk, None}]


def test_a_second_press_deals_nothing_even_once_the_round_is_over():
    club, teacher, _ = classroom(2)
    round_ = leading.start_round(club.pk, teacher, seen=0)
    with pytest.raises(Refused, match="is being played"):
        leading.start_round(club.pk, teacher)
    play_out(round_)
    with pytest.raises(Refused, match="Another round"):
        leading.start_round(club.pk, teacher, seen=0)
    assert leading.start_round(club.pk, teacher, seen=1).number == 2
    with pytest.raises(Refused, match="Another round"):
        leading.end_round(club.pk, teacher, seen=1)
    assert is_running(last_round(club))


def test_latecomers_play_each_other_and_a_last_one_plays_a_bot():
    club, teacher, _ = classroom(2)
    round_ = leading.start_round(club.pk, teacher)
    late = {f.pupil(club, is_here=True).pk for _ in range(2)}
    leading.add_latecomers(club.pk, teacher)
    last = f.pupil(club, is_here=True)
    leading.add_latecomers(club.pk, teacher)
    assert tables_of(round_)[1:] == [late, {last.pk, None}]
    with pytest.raises(Refused, match="has a table"):
        leading.add_latecomers(club.pk, teacher)


def test_a_bot_plays_on_for_a_lone_latecomer_until_they_come_back():
    club, teacher, _ = classroom(2)
    leading.start_round(club.pk, teacher)
    late = f.pupil(club, is_here=True)
    leading.add_latecomers(club.pk, teacher)
    game = late.seats.get().game
    leading.give_seat_to_bot(club.pk, teacher, late.seats.get().pk)
    f.tick(game)
    assert (f.fresh(game).status, f.fresh(game).version) == (Status.PLAYING, 1)
    absence.take_back(game.code, late)
    assert not late.seats.get().is_played_by_computer


def test_someone_whose_table_was_stopped_can_be_added_again():
    club, teacher, _ = classroom(2)
    round_ = leading.start_round(club.pk, teacher)
    late = f.pupil(club, is_here=True)
    leading.add_latecomers(club.pk, teacher)
    endings.stop_game(late.seats.get().game.code)
    assert "Add latecomers" in f.client_of(teacher).get(f"/clubs/{club.pk}/board/").text
    leading.add_latecomers(club.pk, teacher)
    assert tables_of(round_)[1:] == [{late.pk, None}] * 2


def test_a_pause_stops_people_bots_and_latecomers_until_it_is_lifted():
    club, teacher, _ = classroom(2)
    game = leading.start_round(club.pk, teacher).tables.get()
    leading.pause_round(club.pk, teacher, True)
    with pytest.raises(Refused, match="paused"):
        submit_move(game.code, f.login(mover(game)), "draw", 0)
    page = f.client_of(mover(game)).get(game.get_absolute_url()).text
    assert "Eyes on me" in page
    assert 'name="move"' not in page
    leading.give_seat_to_bot(club.pk, teacher, game.seats.get(index=game.turn).pk)
    f.pupil(club, is_here=True)
    leading.add_latecomers(club.pk, teacher)
    timers.run_due(timezone.now() + timedelta(minutes=1))
    assert set(Game.objects.values_list("version", "is_paused")) == {(0, True)}

    leading.pause_round(club.pk, teacher, False)
    timers.run_due(timezone.now() + timedelta(minutes=1))
    assert f.fresh(game).version == 1
    assert not Game.objects.filter(is_paused=True).exists()


def test_a_child_handed_to_a_bot_can_come_back_and_no_pupil_becomes_host():
    club, teacher, (gone, _) = classroom(2)
    game = leading.start_round(club.pk, teacher).tables.get()
    leading.give_seat_to_bot(club.pk, teacher, gone.seats.get().pk)
    assert gone.seats.get().is_played_by_computer
    assert f.fresh(game).host is None
    absence.take_back(game.code, gone)
    assert not gone.seats.get().is_played_by_computer


def test_a_leader_hands_over_no_seat_of_another_club():
    club, teacher, (pupil, _) = classroom(2)
    leading.start_round(club.pk, teacher)
    other, other_teacher, _ = classroom(0)
    with pytest.raises(Refused):
        leading.give_seat_to_bot(other.pk, other_teacher, pupil.seats.get().pk)
    with pytest.raises(NotAllowed):
        leading.give_seat_to_bot(club.pk, pupil, pupil.seats.get().pk)


def test_ending_a_round_places_players_as_they_stand_and_gives_the_ledger_nothing():
    club, teacher, _ = classroom(4)
    done, game = leading.start_round(club.pk, teacher).tables.all()
    f.play(done)

    def to_go(view):
        return [layout.count(None) for layout in view.layouts]

    game = f.play(game, lambda view: len(set(to_go(view))) > 1)
    leading.pause_round(club.pk, teacher, True)
    leading.end_round(club.pk, teacher)
    game, left = f.fresh(game), to_go(f.view_of(game))
    assert (game.status, game.ending, game.is_paused) == (Status.ABORTED, Ending.CALLED, False)
    assert game.seats.get(place=1).index == left.index(min(left))
    assert set(Result.objects.values_list("game", flat=True)) == {done.pk}
    assert not fault_in(game)
    client = f.client_of(mover(game))
    assert "Time’s up!" in client.get(game.get_absolute_url()).text
    for tail in ("replay/", "record.json", "fair/"):
        assert client.get(game.get_absolute_url() + tail).status_code == 200


def test_a_damaged_table_stops_no_pause_and_no_ending():
    club, teacher, _ = classroom(4)
    round_ = leading.start_round(club.pk, teacher)
    Game.objects.filter(pk=round_.tables.first().pk).update(snapshot="{")
    leading.pause_round(club.pk, teacher, True)
    leading.end_round(club.pk, teacher)
    assert not is_running(round_)


def test_a_parent_who_plays_too_shares_the_tablet_with_their_child():
    parent = f.account()
    club, child = f.club(parent), f.child(parent)
    membership.bring_child(club.pk, parent, child.pk)
    leading.take_part(club.pk, parent, True)
    for person in (parent, child):
        presence.arrive(club.pk, person)
    game = leading.start_round(club.pk, parent).tables.get()
    assert all(seat.is_moved_by(parent) for seat in game.seats.all())
    assert game.is_members_only


def test_a_block_covers_a_household():
    club, teacher, _ = classroom(0)
    parent, other = f.account(), f.account()
    for member in (parent, other):
        f.member(club, member)
    child = f.child(parent)
    membership.bring_child(club.pk, parent, child.pk)
    Block.objects.create(user=parent, blocked=other)
    for person in (child, other):
        presence.arrive(club.pk, person)
    tables = tables_of(leading.start_round(club.pk, teacher))
    assert set(map(frozenset, tables)) == {frozenset({child.pk, None}), frozenset({other.pk, None})}


def test_the_clubs_page_lists_running_games():
    club, teacher, _ = classroom(2)
    game = leading.start_round(club.pk, teacher).tables.get()
    for tail in ("about/", "tables/"):
        assert game.code in f.client_of(teacher).get(club.get_absolute_url() + tail).text


def test_a_pause_is_lifted_when_the_last_leader_is_banned():
    club, teacher, _ = classroom(2)
    helper, game = f.helper(club), leading.start_round(club.pk, teacher).tables.get()
    leading.pause_round(club.pk, teacher, True)
    moderation.ban(teacher)
    assert f.fresh(game).is_paused
    moderation.ban(helper)
    submit_move(game.code, f.login(mover(game)), f.best_move(f.view_of(game)), 0)
    assert f.fresh(game).version == 1


def test_nobody_loses_their_seat_for_having_sat_through_a_pause():
    club, teacher, _ = classroom(0)
    people = [f.member(club) for _ in range(2)]
    for person in people:
        presence.arrive(club.pk, person)
    game = leading.start_round(club.pk, teacher).tables.get()
    leading.pause_round(club.pk, teacher, True)
    Game.objects.update(active_at=timezone.now() - pace.ABSENT_AFTER)
    listening, other = game.seats.get(index=game.turn), game.seats.get(index=1 - game.turn)
    with pytest.raises(Refused, match="right back"):
        absence.hand_to_bot(game.code, other.user, listening.pk)


def test_a_round_waits_for_nobody_who_has_left_the_club():
    club, teacher, (pupil,) = classroom(1)
    parent = f.account()
    f.member(club, parent)
    child = f.child(parent)
    membership.bring_child(club.pk, parent, child.pk)
    presence.arrive(club.pk, child)
    round_, own_game = leading.start_round(club.pk, teacher), f.playing(parent, "easy", club=club)
    membership.remove_member(club.pk, teacher, parent.pk)
    assert not is_running(round_)
    assert dict(Result.objects.values_list("player", "place")) == {pupil.pk: 1, child.pk: 2}
    assert f.fresh(own_game).status == Status.PLAYING
