"""Pupils meet only their club."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.clubs.display import club_tables
from games.clubs.queries import members_of
from games.clubs.services import membership
from games.home.services import play_again
from games.live.admission import CLOSE_GONE
from games.models import Game, Status
from games.people.queries.scores import friends_of
from games.people.services import accounts, guest_merge
from games.tables.services import absence, challenges, hosting, rematches, waiting_room
from games.tools.errors import MembersOnly, NotAllowed, NotForChildren
from tests.support import factories as f
from tests.support.sockets import TableSocket

NAME = "Ada Quillfeather"


@pytest.fixture
def tess(db):
    return f.account("Tess")


@pytest.fixture
def club(tess):
    return f.club(tess)


@pytest.fixture
def ada(club):
    return f.pupil(club, NAME)


def member(club, user=None):
    return f.member(club, user)


def status(user, game):
    return f.client_of(user).get(game.get_absolute_url()).status_code


def played(*people):
    return f.play(f.playing(*people, spots=2))


WAYS_TO_A_TABLE = {
    "play now": lambda ada, tess: hosting.play_now(ada).code,
    "lesson": lambda ada, tess: hosting.start_lesson(ada).code,
    "friends": lambda ada, tess: hosting.open_table(ada).code,
    "club table": lambda ada, tess: f.waiting(tess, ada, club=ada.classroom).code,
    "challenging": lambda ada, tess: challenges.challenge(ada, tess.pk).code,
    "challenged": lambda ada, tess: challenges.challenge(tess, ada.pk).code,
    "rematch": lambda ada, tess: rematches.rematch(played(ada, tess).code, tess),
    "play again": lambda ada, tess: play_again(ada, played(ada, "easy").code),
}


@pytest.mark.parametrize("way", WAYS_TO_A_TABLE)
def test_any_table_of_a_pupils_is_the_clubs_alone(club, tess, ada, way):
    game = Game.objects.get(code=WAYS_TO_A_TABLE[way](ada, tess))
    assert (game.club, game.is_members_only) == (club, True)
    readers = ada, member(club), f.account(), f.pupil(f.club())
    assert [status(reader, game) for reader in readers] == [200, 200, 404, 404]
    listed = [table.code for table in club_tables(club, members_of(club), tess)]
    assert listed == ([game.code] if way == "club table" else [])


def test_only_members_sit_down_by_any_path(club, tess, ada):
    gran, stranger = member(club, f.guest()), f.guest()
    game = f.waiting(tess, ada, gran, club=club)
    for outsider in (stranger, f.pupil(f.club())):
        with pytest.raises(MembersOnly):
            waiting_room.join(game.code, outsider)
    with pytest.raises(MembersOnly):
        waiting_room.seat_relative(game.code, tess, f.child(tess).pk)
    f.start(game)
    token = absence.seat_link_token(game.code, tess, game.seats.get(user=gran).pk)
    with pytest.raises(MembersOnly):
        absence.claim_seat(game.code, stranger, token)
    assert [seat.user for seat in game.seats.all()] == [tess, ada, gran]


def test_a_guests_seat_comes_to_an_account_only_with_their_place_in_the_club(club, ada):
    gran, account = member(club, f.guest()), f.account()
    game = f.playing(ada, gran)
    guest_merge.bring_along(gran, account)
    assert status(account, game) == 404
    guest_merge.keep(account, gran.pk)
    assert game.seats.get(index=1).user == account


def test_a_pupil_neither_sees_nor_joins_a_table_with_an_outsider(club, tess, ada):
    game = f.waiting(tess, f.guest())
    with pytest.raises(MembersOnly):
        waiting_room.join(game.code, ada)
    assert not f.fresh(game).is_members_only
    assert status(ada, game) == status(ada, f.waiting(tess)) == 404
    assert not club_tables(club, members_of(club), ada)


@pytest.mark.parametrize("choice", ["is_public", "is_rated"])
def test_it_never_becomes_public_or_rated(club, tess, ada, choice):
    game = f.waiting(tess, ada, club=club)
    with pytest.raises(NotForChildren):
        hosting.configure(game.code, tess, {choice: True})


def test_a_pupil_takes_no_seat_at_a_rated_table(club, tess, ada):
    with pytest.raises(NotAllowed, match="rated"):
        f.waiting(tess, ada, club=club, is_rated=True)


def test_a_former_member_keeps_their_own_game_and_nothing_more(club, tess, ada):
    pat = member(club)
    game, room = played(ada, pat), f.waiting(ada, pat)
    membership.remove_member(club.pk, tess, pat.pk)
    assert (status(pat, game), status(pat, room)) == (200, 404)
    for one, other in ((ada, pat), (pat, ada)):
        assert other not in [friend.user for friend in friends_of(one)]
        with pytest.raises(NotAllowed):
            challenges.challenge(one, other.pk)
        following = Game.objects.get(code=rematches.rematch(game.code, one))
        assert [seat.user for seat in following.seats.all()] == [one]
        assert following.is_members_only == (one == ada)


def test_a_pupil_joins_no_club_has_no_account_and_is_never_kept(ada):
    with pytest.raises(NotAllowed):
        membership.join_club(f.club(), ada)
    with pytest.raises(NotAllowed):
        accounts.sign_up("Ada", f.PASSWORD, guest=ada)
    game = hosting.play_now(ada)
    assert not guest_merge.bring_along(ada, f.account())
    assert game.seats.get(index=0).user == ada


def test_public_pages_and_the_invitation_show_no_pupil(client, club, tess, ada):
    f.finished(ada, tess)
    for path in ("/leaderboard/", "/u/Tess/", "/lobby/", f"/clubs/join/{club.invitation}/"):
        page = client.get(path).text
        assert NAME not in page
        assert ada.guest_name not in page


def test_the_link_says_that_a_leader_lets_people_in_and_is_kept_from_them(club, tess):
    warning, path = "lets them in", f"/clubs/{club.pk}/about/"
    assert warning not in f.client_of(tess).get(path).text
    ada = f.pupil(club)
    assert warning in f.client_of(tess).get(path).text
    assert club.invitation not in f.client_of(ada).get(path, follow=True).text


def assert_sent_away(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.read_until(lambda: False)
    assert closed.value.rcvd.code == CLOSE_GONE


@pytest.mark.django_db(transaction=True)
def test_sockets_show_a_pupil_only_to_those_who_are_members_now(server, club, tess, ada):
    game = f.waiting(tess, club=club)
    host = TableSocket(server, game.code, tess)
    waiting_room.join(game.code, ada)
    host.read_to(NAME)
    with pytest.raises(InvalidStatus):
        TableSocket(server, game.code)

    pat = member(club)  # after the room has loaded the club's members
    watcher = TableSocket(server, game.code, pat)
    assert NAME in watcher.heard[0]
    membership.remove_member(club.pk, tess, pat.pk)
    assert_sent_away(watcher)
    f.start(game)
    host.read_until(lambda: host.status == Status.PLAYING)
    host.close()
