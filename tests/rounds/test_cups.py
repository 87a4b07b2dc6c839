from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.errors import Refused
from games.models import Cup, Round, Seat
from games.queries.alerts.occasions import occasion
from games.queries.rounds.cups import CupRow, podium, standings, stars_for
from games.queries.rounds.rounds import is_running
from games.queries.tables.table import seats_of
from games.services.clubs import membership
from games.services.people.accounts import delete_account
from games.services.rounds import cups, leading
from games.services.rounds.cup_progress import advance_cups
from games.services.site.cleanup import clear_away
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
    return cups.start_cup(club.pk, people[0], length, {person.pk for person in people})


@pytest.mark.parametrize(
    ("places", "wanted"),
    [
        ((1, 2), [3, 1]),
        ((1, 1), [2, 2]),
        ((1, 2, 3), [3, 2, 1]),
        ((1, 2, 2), [3, 2, 2]),
        ((1, 1, 3), [2, 2, 1]),
    ],
)
def test_stars(places, wanted):
    assert [stars_for(p, places[:n] + places[n + 1 :]) for n, p in enumerate(places)] == wanted


def test_equals_share_a_step_of_the_podium():
    rows = [CupRow(rank, n, 0, 1) for n, rank in enumerate((1, 1, 3, 3, 5))]
    assert [[row.user_id for row in step] for step in podium(rows)] == [[0, 1], [2, 3]]


def test_a_class_cup_pairs_winners_with_winners_and_knocks_nobody_out():
    club, teacher, _ = classroom(8)
    cup = cups.start_cup(club.pk, teacher, 2)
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
    cup = cups.start_cup(club.pk, teacher, 1)
    late = f.pupil(club, is_here=True)
    leading.add_latecomers(club.pk, teacher)
    leading.end_round(club.pk, teacher)
    assert stars(cup)[late.pk] == 2
    assert Cup.objects.get().ended_at


def test_a_bot_wins_no_stars_for_someone_who_has_gone():
    club, teacher, (gone, stayed) = classroom(2)
    cup = cups.start_cup(club.pk, teacher, 2)
    leading.give_seat_to_bot(club.pk, teacher, gone.seats.get().pk)
    leading.end_round(club.pk, teacher)
    Seat.objects.filter(user=stayed).update(place=2)
    assert stars(cup) == {stayed.pk: 3, gone.pk: 1}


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
    clear_away(timezone.now() + timedelta(days=61))
    advance_cups(timezone.now())
    cup.refresh_from_db()
    assert (bool(cup.ended_at), cup.rounds.count()) == (True, 1)
    assert "No winner" in f.client_of(people[0]).get(club.get_absolute_url()).text


def test_a_cup_ends_when_one_player_is_left():
    club, people = family(2)
    over_days(club, people, 5)
    delete_account(people[1])
    advance_cups(timezone.now())
    assert Cup.objects.get().ended_at
    assert Round.objects.count() == 1


def test_a_past_cup_keeps_its_podium_when_its_winner_has_gone():
    club, (owner, *players) = family(3)
    cup = cups.start_cup(club.pk, owner, 1, {player.pk for player in players})
    play_out(last_round(club))
    advance_cups(timezone.now())
    winner = Seat.objects.get(place=1).user
    client = f.client_of(owner)
    assert cup.get_absolute_url() in client.get(club.get_absolute_url()).text
    assert winner.username in client.get(cup.get_absolute_url()).text
    delete_account(winner)
    cup.refresh_from_db()
    assert standings(cup)[0] == CupRow(1, None, 3, 1)
    assert "Former member" in client.get(cup.get_absolute_url()).text


def test_ending_a_cup_ends_its_round_and_no_later_one():
    club, teacher, _ = classroom(2)
    cup = cups.start_cup(club.pk, teacher, 3)
    with pytest.raises(Refused, match="A cup is being played"):
        cups.start_cup(club.pk, teacher, 3)
    cups.end_cup(club.pk, teacher, cup.pk)
    assert not is_running(last_round(club))
    later = leading.start_round(club.pk, teacher)
    cups.end_cup(club.pk, teacher, cup.pk)
    assert is_running(later)


def test_the_form_refuses_one_player_and_keeps_what_was_chosen():
    club, (owner, other) = family(2)
    client, address = f.client_of(owner), f"/clubs/{club.pk}/cups/new/"
    form = {"length": 7, "over_days": "1", "players": [owner.pk, f.account().pk, "x"]}
    response = client.post(address, form)
    assert (response.status_code, Cup.objects.count()) == (422, 0)
    assert "A cup needs two players" in response.text
    assert 'value="7" selected' in response.text
    response = client.post(address, form | {"players": [owner.pk, other.pk]})
    assert response.url == client.get(address).url == Cup.objects.get().get_absolute_url()
