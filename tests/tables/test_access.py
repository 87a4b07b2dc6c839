"""Whom a family's child meets, whom a club's table is for, and what a block does at tables."""

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.clubs.services import membership
from games.live.admission import CLOSE_GONE, CLOSE_LOGGED_OUT
from games.models import Approval, Ending, Game, Status
from games.people.services import devices, guest_merge, household, moderation
from games.people.views.handover import signed_question
from games.rounds.services import leading
from games.tables.services import absence, challenges, hosting, rematches, waiting_room
from games.tools.errors import NeedsApproval, NoSuchTable, NotAllowed, NotKnown
from tests.people.helpers import log_in
from tests.support import factories as f
from tests.support.sockets import TableSocket

NAME = "Mia Quixote"
PAGES = ("", "state/", "replay/", "record.json", "fair/", "qr.svg")


@pytest.fixture
def petra(db):
    return f.account("Petra")


@pytest.fixture
def mia(petra):
    return f.child(petra, NAME)


@pytest.fixture
def stan(db):
    return f.account("Stanislav")


def get(user, game, tail=""):
    return (f.client_of(user) if user else Client()).get(f"/t/{game.code}/{tail}")


def people_at(game):
    return [seat.user for seat in game.seats.all()]


def assert_shut(user, game, *secrets):
    for tail in PAGES:
        page = get(user, game, tail)
        assert page.status_code in (403, 404), tail
        assert not [secret for secret in secrets if secret in page.text], tail


def assert_sent_away(socket, code=CLOSE_GONE):
    with pytest.raises(ConnectionClosed) as closed:
        socket.read_until(lambda: False)
    assert closed.value.rcvd.code == code


def test_a_child_neither_sees_nor_joins_a_strangers_table(mia, stan):
    game = f.waiting(stan)
    for child in (mia, f.chosen(mia)):
        assert_shut(child, game, "Stanislav")
        assert "Ask a grown-up" in f.client_of(child).post(f"/t/{game.code}/join/").text
    with pytest.raises(NeedsApproval):
        waiting_room.seat_relative(game.code, f.chosen(mia), mia.pk)
    assert people_at(game) == [stan]


def test_the_grown_up_says_yes_behind_the_gate_and_the_child_has_the_tablet_back(mia, stan):
    game, tablet = f.waiting(stan), f.client_of(f.chosen(mia))
    answer = f"/t/{game.code}/approve/?back_to={mia.pk}"
    assert tablet.post(answer).status_code == 403
    assert tablet.post(f"/t/{game.code}/ask/").url.startswith("/grown-ups/?next=")
    sum_ = {"question": signed_question(12, 3), "answer": "36", "next": answer}
    assert "Stanislav" in tablet.post("/grown-ups/", sum_, follow=True).text
    tablet.post(answer)
    tablet.post(f"/t/{game.code}/join/")
    assert people_at(game) == [stan, mia]
    assert_shut(mia, f.waiting(stan), "Stanislav")  # the yes was to one table


@pytest.mark.parametrize(("answer", "status"), [({}, 200), ({"no": "1"}, 403)])
def test_a_child_on_her_own_device_asks_on_her_grown_ups_home_page(
    petra, mia, stan, answer, status
):
    game, tablet, phone = f.waiting(stan), f.client_of(mia), f.client_of(petra)
    ask = f"/t/{game.code}/ask/"
    assert "can say yes on their home page" in tablet.post(ask, follow=True).text
    assert tablet.get(ask, headers={"HX-Request": "true"}).status_code == 204
    assert "asks to play with someone new" in phone.get("/").text
    phone.post(f"/t/{game.code}/approve/", answer)
    assert tablet.get(ask, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert get(mia, game).status_code == status
    assert "asks to play" not in phone.get("/").text


def test_a_childs_own_table_has_no_link_and_takes_no_stranger_until_a_yes(petra, mia, stan):
    game, friend = hosting.open_table(mia), f.guest()
    f.finished(petra, friend)
    assert 'id="link"' not in get(mia, game).text
    for outsider in (None, stan):
        assert_shut(outsider, game, NAME)
    waiting_room.join(game.code, friend)
    waiting_room.join(game.code, petra)
    with pytest.raises(NotKnown):
        waiting_room.join(game.code, stan)
    assert "Let new people in" in get(petra, game).text
    f.client_of(petra).post(f"/t/{game.code}/approve/")
    assert 'id="link"' in get(mia, game).text
    waiting_room.join(game.code, stan)


def test_a_child_cannot_get_a_yes_by_seating_or_challenging_her_grown_up(petra, mia, stan):
    shared = hosting.open_table(f.chosen(mia))
    waiting_room.seat_relative(shared.code, f.chosen(mia), petra.pk)
    asked = challenges.challenge(mia, petra.pk)
    waiting_room.be_ready(asked.code, petra)
    for game in (shared, asked, hosting.play_now(mia)):
        assert_shut(stan, game, NAME)


def test_a_child_seats_her_grown_up_only_beside_herself(petra, mia):
    tablet, gran = f.chosen(mia), f.account()
    f.finished(petra, gran)
    grans, asked = f.waiting(gran), challenges.challenge(gran, petra.pk)
    for game in (grans, asked):
        with pytest.raises(NotAllowed, match="grown-ups"):
            waiting_room.seat_relative(game.code, tablet, petra.pk)
    for person in (mia, petra):
        waiting_room.seat_relative(grans.code, tablet, person.pk)
    waiting_room.remove(grans.code, tablet, grans.seats.get(user=mia).pk)
    assert people_at(grans) == [gran]


@pytest.mark.parametrize("press", ["leave/", "close/", "seats/{seat}/remove/"])
def test_a_child_who_leaves_the_table_she_was_handed_gets_no_more_rights(petra, mia, press):
    tablet, game = f.client_of(petra), f.waiting(petra)
    table = game.get_absolute_url()
    tablet.post(f"{table}household/", {"person": mia.pk})
    tablet.post(f"{table}seats/{game.seats.get(user=petra).pk}/remove/")
    seat = game.seats.get().pk
    tablet.post(f"{table}seats/{seat}/style/", {"style": "quick"})
    tablet.post(f"{table}seats/{seat}/", {"head_start": "1"})
    tablet.post(table + press.format(seat=seat))
    assert tablet.get("/accounts/settings/").url.startswith("/grown-ups/")
    mia.refresh_from_db()
    assert (mia.style, mia.head_start) == ("guided", 0)


def test_a_club_that_anyone_can_join_makes_nobody_known(petra, mia, stan):
    f.member(f.club(petra), stan)
    assert_shut(mia, f.waiting(stan), "Stanislav")


def test_a_block_of_a_child_covers_her_whole_household(petra, mia):
    nadia = f.account()
    noor, omar = f.child(nadia, "Noor"), f.child(nadia, "Omar", "lion")
    f.finished(petra, mia, nadia, noor, omar)
    household.block(petra, noor.pk)
    for person in (nadia, noor, omar):
        with pytest.raises(NotAllowed):
            challenges.challenge(person, mia.pk)
        assert get(person, f.waiting(petra)).status_code == 404


def test_whoever_blocks_a_child_in_mid_game_resigns_it(petra, mia, stan):
    game = f.play(f.playing(stan, mia), lambda view: view.turns == 2)
    household.block(stan, mia.pk)
    assert [result.user for result in game.results.all() if result.is_win] == [mia]


def test_a_child_who_has_resigned_is_no_way_out_for_the_grown_ups(petra, mia, stan):
    game = f.playing(petra, mia, stan)
    absence.resign(game.code, mia)
    household.block(stan, petra.pk)
    assert f.fresh(game).status == Status.PLAYING


def test_someone_who_is_blocked_does_not_come_back_by_keeping_a_guest(petra, mia, stan):
    f.finished(petra, stan)
    household.block(petra, stan.pk)
    game = f.playing(guest := f.guest(), mia)
    guest_merge.bring_along(guest, stan)
    guest_merge.keep(stan, guest.pk)
    assert f.fresh(game).ending == Ending.CLOSED


def test_a_relative_joins_a_parents_table_with_one_tap_and_can_be_blocked_at_once(petra, mia):
    game = f.waiting(petra)
    waiting_room.seat_relative(game.code, petra, mia.pk)
    waiting_room.remove(game.code, petra, game.seats.get(user=petra).pk)
    Client().post(f"/t/{game.code}/join/", {"nickname": "Grandma"})
    _, grandma = people_at(game)
    assert f"/people/{grandma.pk}/block/" in f.client_of(petra).get("/people/").text


def test_a_yes_goes_when_the_household_has_left_the_table(petra, mia, stan):
    game = f.waiting(stan, petra)
    assert get(mia, game).status_code == 200
    waiting_room.leave(game.code, petra)
    assert_shut(mia, game, "Stanislav")


def test_one_familys_yes_is_not_anothers(petra, mia, stan):
    noor = f.child(nadia := f.account(), "Noor")
    f.finished(petra, nadia)
    game = f.waiting(petra, noor)
    assert_shut(stan, game, "Noor")


def test_a_yes_follows_a_rematch_only_with_its_grown_up(petra, mia, stan):
    old = f.finished(petra, mia)
    following = Game.objects.get(code=rematches.rematch(old.code, mia))
    assert get(stan, following).status_code == 200
    f.play(following).seats.filter(user=petra).update(is_away=True)
    assert_shut(stan, Game.objects.get(code=rematches.rematch(following.code, mia)), NAME)


def test_a_block_stops_a_childs_game_and_hides_it_from_her(petra, mia, stan):
    old = f.finished(petra, mia, stan)
    game = challenges.challenge(stan, mia.pk)
    waiting_room.be_ready(game.code, mia)
    household.block(petra, stan.pk)
    assert (f.fresh(game).ending, game.results.count()) == (Ending.CLOSED, 0)
    assert "block" not in get(stan, game).text.lower()
    for each in (old, game):
        assert_shut(mia, each, "Stanislav")
    for path in ("/", "/me/"):
        assert "Stanislav" not in f.client_of(mia).get(path).text
    assert get(petra, old, "replay/").status_code == 200


def test_a_block_is_no_way_out_of_a_game_between_grown_ups(petra, stan):
    game = f.playing(petra, stan, is_rated=True)
    household.block(petra, stan.pk)
    assert f.fresh(game).status == Status.PLAYING


@pytest.mark.parametrize("host", ["petra", "stan", "another"])
def test_a_block_parts_two_who_are_waiting_and_tells_nobody(petra, stan, host):
    people = {"petra": [petra, stan], "stan": [stan, petra], "another": [f.guest(), petra, stan]}
    game = f.waiting(*people[host])
    household.block(petra, stan.pk)
    *staying, gone = people[host]
    assert people_at(game) == staying
    assert get(gone, game).status_code == 404
    with pytest.raises(NoSuchTable):
        waiting_room.join(game.code, gone)


@pytest.fixture
def family_club(petra, mia, stan):
    club = f.club(petra, "Novaks")
    f.member(club, stan)
    membership.bring_child(club.pk, petra, mia.pk)
    return club


def test_a_cups_tables_are_for_the_clubs_members(family_club, petra, mia, stan):
    leading.start_cup(family_club.pk, petra, 1, [petra.pk, mia.pk])
    game = f.play(family_club.tables.get())
    assert NAME in get(stan, game, "record.json").text
    membership.remove_member(family_club.pk, petra, stan.pk)
    for outsider in (None, stan, f.account()):
        assert_shut(outsider, game, NAME)


def test_a_club_table_takes_only_members_and_never_turns_public(petra, stan):
    club = f.club(petra)
    game = membership.open_club_table(club.pk, petra)
    assert_shut(stan, game, "Petra")
    with pytest.raises(NotAllowed):
        hosting.configure(game.code, petra, {"is_public": True})
    waiting_room.join(game.code, f.member(club, stan))
    hosting.configure(game.code, petra, {"is_rated": True})
    assert f.fresh(game).is_rated


def test_a_removed_member_loses_the_children_whom_he_met_there(family_club, petra, mia, stan):
    old = f.finished(mia, stan, club=family_club)
    running, waiting = f.playing(mia, stan, club=family_club), challenges.challenge(stan, mia.pk)
    membership.remove_member(family_club.pk, petra, stan.pk)
    assert f.fresh(running).ending == f.fresh(waiting).ending == Ending.CLOSED
    with pytest.raises(NotAllowed):
        challenges.challenge(stan, mia.pk)
    assert people_at(Game.objects.get(code=rematches.rematch(old.code, stan))) == [stan]
    assert f"/people/{stan.pk}/challenge/" not in f.client_of(mia).get("/").text


def test_nor_does_he_keep_a_child_whom_he_challenged_there(family_club, petra, mia, stan):
    game = challenges.challenge(stan, mia.pk)
    waiting_room.be_ready(game.code, mia)
    game = Game.objects.get(code=rematches.rematch(f.play(game).code, mia))
    membership.remove_member(family_club.pk, petra, stan.pk)
    assert f.fresh(game).ending == Ending.CLOSED
    with pytest.raises(NotAllowed):
        challenges.challenge(stan, mia.pk)
    assert_shut(stan, hosting.open_table(mia), NAME)


def test_a_guest_who_logs_in_at_a_clubs_table_is_led_to_keep(family_club, petra):
    guest, account = f.member(family_club, f.guest()), f.account()
    game, phone = f.playing(petra, guest, club=family_club), f.client_of(guest)
    assert "seat link" not in get(petra, game).text
    log_in(phone, account.username)
    keep = phone.get(game.get_absolute_url()).url
    assert keep.startswith("/accounts/keep/")
    assert "data-seated" in phone.post(keep, {"answer": "keep"}, follow=True).text


def test_a_ban_is_never_refused_for_the_deal_that_it_brings(family_club, petra, mia, stan):
    old = f.finished(stan, petra, mia, club=family_club)
    old.seats.filter(user=petra).update(is_away=True)
    game = Game.objects.get(code=rematches.rematch(old.code, stan))
    moderation.ban(petra)
    assert not f.fresh(game).started_at


def test_no_deal_puts_a_child_with_a_stranger(petra, mia, stan):
    game = f.waiting(petra, mia, stan)
    Approval.objects.all().delete()
    assert "grown-up’s yes" in f.client_of(petra).post(f"/t/{game.code}/start/", follow=True).text
    assert f.fresh(game).status == Status.WAITING


@pytest.mark.django_db(transaction=True)
class TestSockets:
    @pytest.fixture
    def gran(self, petra):
        f.finished(petra, gran := f.account())
        return gran

    @pytest.mark.parametrize("change", ["turns public", "a stranger joins", "a block"])
    def test_a_watching_child_is_sent_away(self, server, petra, mia, gran, stan, change):
        game = f.waiting(gran)
        watcher = TableSocket(server, game.code, mia)
        if change == "turns public":
            hosting.configure(game.code, gran, {"is_public": True})
        elif change == "a block":
            household.block(petra, gran.pk)
        waiting_room.join(game.code, stan)
        assert_sent_away(watcher)
        assert "Stanislav" not in "".join(watcher.heard)
        with pytest.raises(InvalidStatus):
            TableSocket(server, game.code, mia)

    def test_a_watching_stranger_never_hears_of_a_child_who_sits_down(self, server, mia, gran):
        game = f.waiting(gran)
        watcher = TableSocket(server, game.code)
        waiting_room.join(game.code, mia)
        assert_sent_away(watcher)
        assert NAME not in "".join(watcher.heard)

    def test_a_table_that_is_deleted_sends_everyone_away(self, server, petra, stan):
        game = f.playing(petra, stan, is_public=True)
        sockets = [TableSocket(server, game.code, who) for who in (petra, None)]
        game.delete()
        for socket in sockets:
            assert_sent_away(socket)

    @pytest.mark.parametrize("change", ["ban", "device"])
    def test_a_childs_table_lets_go_of_a_login_that_has_ended(self, server, mia, gran, change):
        game = f.playing(gran, mia)
        socket = TableSocket(server, game.code, gran if change == "ban" else mia)
        moderation.ban(gran) if change == "ban" else devices.take_away(mia)
        assert_sent_away(socket, CLOSE_LOGGED_OUT)

    def test_a_parents_tab_on_strangers_closes_when_a_child_is_chosen(self, server, mia, stan):
        game, tablet = f.playing(stan, f.account(), is_public=True), f.client_of(mia.guardian)
        watcher = TableSocket(server, game.code, session_key=tablet.session.session_key)
        tablet.post("/who/", {"person": mia.pk})
        assert_sent_away(watcher, CLOSE_LOGGED_OUT)

    def test_a_reaction_does_not_cross_a_block(self, server, petra, stan):
        game = f.playing(petra, stan)
        household.block(petra, stan.pk)
        with TableSocket(server, game.code, petra) as hers:
            with TableSocket(server, game.code, stan) as his:
                his.send(react="laugh")
                his.read_to("Ha ha!")
            hers.send(react="wave")
            hers.read_to("Hello!")
        assert "Ha ha!" not in "".join(hers.heard[1:])
