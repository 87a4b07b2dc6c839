import re
from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from django.utils.html import strip_tags

from games import rules
from games.alerts.queries import occasion
from games.clubs.services import membership
from games.clubs.services.departures import delete_class
from games.models import Cup, Round, Seat
from games.people.services import moderation
from games.people.services.accounts import delete_account
from games.rounds.queries import (
    CupRow,
    club_now,
    is_running,
    podium,
    progress_of,
    scores_so_far,
    standings,
    stars_for,
)
from games.rounds.services import leading
from games.rounds.services.cups import advance_cups
from games.site.queries import IDLE_GAME
from games.site.services import clear_away
from games.tables.queries.records import fault_in, public_record
from games.tables.queries.table import load_table, seats_of
from games.tables.services import absence
from games.tools.errors import Refused
from games.tools.write_locks import writing_alone
from tests.rounds.support import classroom, last_round, play_out, tables_of
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def stars(cup):
    return {row.user_id: row.stars for row in standings(Cup.objects.get(pk=cup.pk))}


def family(size):
    people = [f.account() for _ in range(size)]
    club = f.club(people[0])
    for person in people[1:]:
        membership.join_club(club, person)
    return club, people


def over_days(club, people, length=2):
    return leading.start_cup(club.pk, people[0], length, {person.pk for person in people})


@pytest.mark.parametrize(
    ("places", "wanted"),
    [
        ((1, 2), [3, 1]),
        ((1, 1), [2, 2]),
        ((1, 2, 3), [3, 2, 1]),
        ((1, 2, 2), [3, 2, 2]),
        ((1, 1, 3), [2, 2, 1]),
        ((2, 2), [1, 1]),  # both resigned at once
    ],
)
def test_stars(places, wanted):
    assert [stars_for(place, places) for place in places] == wanted


def test_equals_share_a_step_of_the_podium():
    rows = [CupRow(rank, n, 0, 1) for n, rank in enumerate((1, 1, 3, 3, 5))]
    assert [[row.user_id for row in step] for step in podium(rows)] == [[0, 1], [2, 3]]


def test_a_class_cup_pairs_winners_with_winners_and_knocks_nobody_out():
    club, teacher, _ = classroom(8)
    cup = leading.start_cup(club.pk, teacher, 2)
    play_out(last_round(club))
    advance_cups(timezone.now())
    assert Round.objects.count() == 1  # the teacher says when
    after_one = stars(cup)
    second = leading.start_round(club.pk, teacher)
    scores = [[after_one[pk] for pk in table] for table in tables_of(second)]
    assert scores == [[3, 3], [3, 3], [1, 1], [1, 1]]
    play_out(second)
    advance_cups(timezone.now())
    cup.refresh_from_db()
    assert cup.ended_at
    assert Counter((row.rank, row.stars) for row in standings(cup)) == {
        (1, 6): 2,
        (3, 4): 4,
        (7, 2): 2,
    }
    assert leading.start_round(club.pk, teacher).cup is None


def test_a_latecomer_enters_the_cup():
    club, teacher, _ = classroom(2)
    cup = leading.start_cup(club.pk, teacher, 1)
    late = f.pupil(club, is_here=True)
    leading.add_latecomers(club.pk, teacher)
    f.play(late.seats.get().game)
    leading.end_round(club.pk, teacher)
    assert stars(cup)[late.pk] == {1: 3, 2: 1}[late.seats.get().place]
    assert Cup.objects.get().ended_at


def staged(game, *layouts):
    """Turns up this many cards for each seat."""
    game = f.fresh(game)
    state = game.read_state()
    view = state.view._replace(
        layouts=tuple(
            tuple(card if n < filled else None for n, card in enumerate(cards))
            for cards, filled in zip(state.face_down, layouts, strict=True)
        ),
        longest_chains=layouts,
    )
    hidden = tuple(
        tuple(None if n < filled else card for n, card in enumerate(cards))
        for cards, filled in zip(state.face_down, layouts, strict=True)
    )
    game.write_state(state._replace(view=view, face_down=hidden))
    game.save()


def test_a_head_start_alone_is_not_ahead_when_a_hand_is_ended():
    club, teacher, (bo,) = classroom(1)
    ada = f.pupil(club, is_here=True, head_start=9)
    cup = leading.start_cup(club.pk, teacher, 1)
    game = ada.seats.get().game
    staged(game, *(3 if seat.user == bo else 0 for seat in game.seats.all()))
    leading.end_round(club.pk, teacher)
    assert stars(cup) == {bo.pk: 3, ada.pk: 1}
    ahead = [seat.user_id for seat in progress_of(game.round, {})[game.pk].seats if seat.is_ahead]
    assert ahead == [bo.pk]


@pytest.mark.parametrize(
    ("filled", "wanted"), [((3, 1), [3, 1]), ((1, 3), [1, 3]), ((2, 2), [2, 2])]
)
def test_a_seat_that_was_handed_over_gets_the_stars_of_its_place(filled, wanted):
    club, teacher, _ = classroom(2)
    cup = leading.start_cup(club.pk, teacher, 2)
    game = last_round(club).tables.get()
    staged(game, *filled)
    leading.give_seat_to_bot(club.pk, teacher, game.seats.first().pk)
    leading.end_round(club.pk, teacher)
    assert [stars(cup)[seat.user_id] for seat in game.seats.all()] == wanted


def test_whoever_loses_to_the_bot_in_a_seat_gains_no_star_and_no_win():
    club, teacher, _ = classroom(2)
    cup = leading.start_cup(club.pk, teacher, 1)
    game = last_round(club).tables.get()
    state = game.read_state()
    while state.view.winner is None:
        state, _ = rules.apply(state, f.best_move(state.view))
    absent = game.seats.get(index=state.view.winner)
    leading.give_seat_to_bot(club.pk, teacher, absent.pk)
    f.play(game)
    assert stars(cup) == {absent.user_id: 3, game.seats.get(place=2).user_id: 1}
    assert not game.results.filter(won=True).exists()


def test_over_days_a_leader_hands_over_only_a_seat_that_has_kept_others_waiting_for_days():
    club, (owner, *players) = family(3)
    leading.start_cup(club.pk, owner, 1, {player.pk for player in players})
    game, client = last_round(club).tables.get(), f.client_of(owner)
    seat = game.seats.get(index=game.turn)
    for days, is_absent in ((2, False), (3, True)):
        game.round.tables.update(active_at=timezone.now() - timedelta(days=days))
        address = f"/clubs/{club.pk}/round/hand-over/{seat.pk}/"
        assert (address in client.get(f"/clubs/{club.pk}/board/").text) == is_absent
        client.post(address)
        assert Seat.objects.get(pk=seat.pk).is_played_by_computer == is_absent


def test_an_owner_wins_nothing_by_removing_whoever_is_beating_them():
    club, (owner, other) = family(2)
    cup = over_days(club, [owner, other])
    game = last_round(club).tables.get()
    staged(game, *(1 if seat.user == owner else 5 for seat in game.seats.all()))
    membership.remove_member(club.pk, owner, other.pk)
    assert stars(cup) == {owner.pk: 1, other.pk: 3}
    assert not game.results.exists()


def test_those_who_resign_get_the_stars_of_their_places():
    club, people = family(3)
    cup = over_days(club, people)
    game = last_round(club).tables.get()
    for person in people[:2]:
        absence.resign(game.code, person)
    assert [stars(cup)[person.pk] for person in people] == [1, 2, 3]


def test_places_that_an_older_rule_gave_are_shown_and_checked_as_stored():
    club, teacher, _ = classroom(2)
    cup = leading.start_cup(club.pk, teacher, 2)
    game = f.play(last_round(club).tables.get(), lambda view: any(view.longest_chains))
    leading.end_round(club.pk, teacher)
    game.seats.update(place=3 - F("place"))
    stored = [seat.place for seat in game.seats.all()]
    assert [player.place for player in load_table(game.code).players] == stored
    assert public_record(f.fresh(game))["places"] == stored
    assert not fault_in(f.fresh(game))
    assert stars(cup)[game.seats.get(place=1).user_id] == 3


def test_a_cup_that_has_ended_keeps_its_stored_stars():
    club, teacher, (ada, _) = classroom(2)
    cup = leading.start_cup(club.pk, teacher, 1)
    play_out(last_round(club))
    advance_cups(timezone.now())
    cup.players.filter(user=ada).update(stars=7)
    advance_cups(timezone.now())
    assert stars(cup)[ada.pk] == 7


@pytest.mark.parametrize("way", ["end the cup", "end its only round", "cancel"])
def test_a_cup_in_which_nothing_was_played_crowns_nobody(way):
    club, teacher, _ = classroom(3)
    f.pupil(club, is_here=True, head_start=5)
    cup = leading.start_cup(club.pk, teacher, 1)
    client, board = f.client_of(teacher), f"/clubs/{club.pk}/board/"
    assert 'name="cancel"' in client.get(board).text
    if way == "cancel":
        staged(last_round(club).tables.first(), 1, 0)
        client.post(f"{cup.get_absolute_url()}end/", {"cancel": "1"})
    else:
        client.post(
            f"{cup.get_absolute_url()}end/" if "cup" in way else f"/clubs/{club.pk}/round/end/"
        )
    assert set(stars(cup).values()) == {0}
    assert not Seat.objects.exclude(place=None).exists()
    page = client.get(cup.get_absolute_url()).text
    assert "Cancelled" in page
    assert "i-crown" not in page
    for path in (board, club.own_page):
        assert cup.get_absolute_url() not in client.get(path).text
    assert not club_now(club.pk, timezone.now()).podium_for


def test_a_cup_in_which_stars_were_won_cannot_be_cancelled():
    club, teacher, _ = classroom(4)
    cup = leading.start_cup(club.pk, teacher, 2)
    f.play(last_round(club).tables.first())
    with pytest.raises(Refused, match="only be ended"):
        leading.end_cup(club.pk, teacher, cup.pk, cancel=True)
    assert is_running(last_round(club))


@pytest.mark.parametrize("way", ["all at once", "one by one", "before this was looked for"])
def test_a_cup_ends_when_its_pupils_have_gone(way):
    club, teacher, pupils = classroom(3)
    leading.start_cup(club.pk, teacher, 3)
    play_out(last_round(club))
    advance_cups(timezone.now())
    assert not Cup.objects.get().ended_at
    if way == "all at once":
        with writing_alone():
            delete_class(club)
    elif way == "one by one":
        for pupil in pupils[:2]:
            membership.remove_member(club.pk, teacher, pupil.pk)
    else:
        club.pupils.all().delete()
        advance_cups(timezone.now())
    assert Cup.objects.get().ended_at
    assert "Being played" not in f.client_of(teacher).get(club.own_page).text


def test_a_ban_on_its_leader_ends_no_cup():
    club, teacher, _ = classroom(2)
    leading.start_cup(club.pk, teacher, 3)
    play_out(last_round(club))
    moderation.ban(teacher)
    advance_cups(timezone.now())
    assert not Cup.objects.get().ended_at


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_a_cups_title_is_its_clubs_name_alone(language):
    club, people = family(2)
    membership.rename_club(club.pk, people[0], "The Novaks")
    client = f.client_of(people[0], headers={"Accept-Language": language})
    page = client.get(over_days(club, people).get_absolute_url()).text
    assert strip_tags(re.search(r"<h1.*</h1>", page, re.S)[0]).strip() == "The Novaks"


def test_a_cup_over_days_deals_itself_once_and_calls_players_back():
    club, people = family(4)
    cup = over_days(club, people)
    game = last_round(club).tables.first()
    seats = seats_of(game)
    assert occasion(game, seats, seats[game.turn]) == "turn 0"
    f.play(game)
    advance_cups(timezone.now())
    assert Round.objects.count() == 1
    play_out(last_round(club))
    for _ in range(2):
        advance_cups(timezone.now())
    assert cup.rounds.count() == 2
    play_out(last_round(club))
    advance_cups(timezone.now())
    assert (Round.objects.count(), sum(stars(cup).values())) == (2, 16)


def test_a_cup_that_everyone_has_forgotten_ends():
    club, people = family(2)
    cup = over_days(club, people, 5)
    clear_away(timezone.now() + IDLE_GAME + timedelta(days=1))
    advance_cups(timezone.now())
    cup.refresh_from_db()
    assert (bool(cup.ended_at), cup.rounds.count()) == (True, 1)
    assert "Being played" not in f.client_of(people[0]).get(club.own_page).text


def test_a_cup_ends_when_one_player_is_left():
    club, people = family(2)
    over_days(club, people, 5)
    delete_account(people[1])
    advance_cups(timezone.now())
    assert Cup.objects.get().ended_at
    assert Round.objects.count() == 1


def test_a_past_cup_keeps_its_podium_when_its_winner_has_gone():
    club, (owner, *players) = family(3)
    cup = leading.start_cup(club.pk, owner, 1, {player.pk for player in players})
    play_out(last_round(club))
    advance_cups(timezone.now())
    winner = Seat.objects.get(place=1).user
    client = f.client_of(owner)
    assert cup.get_absolute_url() in client.get(club.own_page).text
    assert winner.username in client.get(cup.get_absolute_url()).text
    delete_account(winner)
    cup.refresh_from_db()
    assert standings(cup)[0] == CupRow(1, None, 3, 1)
    assert "Former member" in client.get(cup.get_absolute_url()).text


def test_ending_a_cup_ends_its_round_and_no_later_one():
    club, teacher, _ = classroom(2)
    cup = leading.start_cup(club.pk, teacher, 3)
    with pytest.raises(Refused, match="A cup is being played"):
        leading.start_cup(club.pk, teacher, 3)
    leading.end_cup(club.pk, teacher, cup.pk)
    assert not is_running(last_round(club))
    later = leading.start_round(club.pk, teacher)
    leading.end_cup(club.pk, teacher, cup.pk)
    assert is_running(later)


def test_the_form_refuses_one_player_and_keeps_what_was_chosen():
    club, (owner, other) = family(2)
    client, address = f.client_of(owner), f"/clubs/{club.pk}/cups/new/"
    form = {"length": 7, "over_days": "1", "players": [owner.pk, f.account().pk, "x"]}
    response = client.post(address, form)
    assert (response.status_code, Cup.objects.count()) == (422, 0)
    assert "A cup needs two players" in response.text
    assert 'value="7" checked' in " ".join(response.text.split())
    response = client.post(address, form | {"players": [owner.pk, other.pk]})
    assert response.url == client.get(address).url == Cup.objects.get().get_absolute_url()


@pytest.mark.parametrize(("is_ahead", "stars"), [(True, [0, 0]), (False, [3, 1])])
@pytest.mark.parametrize("ends", ["round", "cup"])
def test_over_days_a_leader_gains_no_star_by_choosing_the_moment(db, is_ahead, stars, ends):
    club = f.club(owner := f.account())
    cup = leading.start_cup(club.pk, owner, 2, [owner.pk, f.helper(club).pk])
    game = f.play(club.tables.get(), lambda view: any(view.longest_chains))
    chains = f.view_of(game).longest_chains
    ahead, behind = (seat.user for seat in sorted(seats_of(game), key=lambda s: -chains[s.index]))
    if ends == "round":
        leading.end_round(club.pk, ahead if is_ahead else behind)
    else:
        leading.end_cup(club.pk, ahead if is_ahead else behind, cup.pk)
    assert [scores_so_far(cup).stars[one.pk] for one in (ahead, behind)] == stars
