"""What a page says, and says aloud, when things have not gone the simple way."""

import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.clubs.services import membership
from games.people.services import moderation
from games.results.services import ledger
from games.tables.services import absence
from tests.support import factories as f
from tests.support.browser import MOVING, PHONE, assert_accessible
from tests.support.servers import wait_until
from tests.support.table_page import button, expect_version, go_live, open_live, tap

# As iOS does it: nothing is said until something has been asked for while a tap is handled.
IOS_SPEECH = """
  localStorage["trash.preferences"] = '{"speech": true}';
  window.spoken = [];
  let isAllowed = false;
  speechSynthesis.speak = (words) => {
    isAllowed ||= ["click", "touchend"].includes(window.event?.type);
    if (isAllowed) spoken.push(words.text), words.onstart?.();
  };
"""
COUNT_CONFETTI = """() => {
  window.confetti = 0;
  new MutationObserver(() => { confetti += effects.querySelectorAll(".confetti").length })
    .observe(effects, { childList: true });
}"""


@pytest.fixture
def ann(db):
    return f.account("Ann")


@pytest.mark.parametrize("is_stored", [True, False])
def test_a_move_with_no_answer_is_called_lost_only_if_it_was(browse, ann, is_stored):
    game = f.playing(ann, f.account())
    page = browse(None, ann)
    page.expects_errors = True
    page.route_web_socket("**/ws/**", lambda socket: socket.close(code=1011))
    page.route("**/move/", lambda route: (is_stored and route.fetch(), route.abort()))
    page.goto(game.get_absolute_url())
    page.evaluate(
        """() => { window.told = ""; new MutationObserver(() => { told += notice.textContent })
                     .observe(notice, { childList: true }) }"""
    )
    tap(page, "draw")
    if is_stored:
        expect_version(page, 1)
        expect(page.locator("#offline")).to_be_hidden()
    else:
        expect(page.locator("#notice")).to_contain_text("did not get through")
    assert ("did not get through" in page.evaluate("told")) != is_stored


@pytest.mark.parametrize("has_socket", [True, False])
def test_a_deleted_table_says_so_and_stops_asking(browse, ann, has_socket):
    game = f.finished(ann, "easy")
    page = browse(None, ann)
    page.expects_errors = True
    if has_socket:
        go_live(page, game.get_absolute_url())
    else:
        page.route_web_socket("**/ws/**", lambda socket: socket.close(code=1011))
        page.goto(game.get_absolute_url())
    ledger.delete_game(game)
    expect(page.locator("main")).to_contain_text("It has gone")
    assert page.locator("[data-socket-url], [hx-get], [src*='tables/main.js']").count() == 0


def test_a_club_that_one_was_removed_from_says_so(browse, ann):
    club, bob = membership.create_club(ann, "Cats"), f.account()
    membership.join_club(club, bob)
    page = browse(None, bob)
    page.expects_errors = True
    page.clock.install()
    page.goto(club.get_absolute_url())
    membership.remove_member(club.pk, ann, bob.pk)
    page.clock.run_for(10_000)
    expect(page.locator("main")).to_contain_text("you are not in it")


@pytest.mark.parametrize("make", [f.playing, f.waiting])
def test_a_banned_players_table_says_what_happened(browse, ann, make):
    page = open_live(browse, make(f.account(), ann, f.account()), ann)
    moderation.ban(ann)
    expect(page.locator("body")).to_contain_text("An admin has banned you")
    expect(page.locator("#table")).not_to_contain_text("Ann")


def test_the_notices_of_a_new_name_and_of_a_win_to_claim_are_accessible(browse, ann):
    game = f.time_out(f.playing(f.account(), ann, turn_seconds=180, length="match"), 0)
    moderation.rename(ann, "Nia")
    page = browse("/lobby/", ann, size=PHONE)
    assert_accessible(page)
    button(page, "OK").click()
    expect(page.locator(".site-notice")).to_be_hidden()
    go_live(page, game.get_absolute_url())
    assert_accessible(page)
    button(page, "Claim the win").click()
    expect(page.locator("#headline")).to_have_text("You win!")


def test_the_clocks_choice_follows_public_and_private_at_once(browse, ann):
    page = open_live(browse, f.waiting(ann), ann)
    page.click("#change > summary")
    page.get_by_text("Public, rated, speed and clock").click()
    for choice, clock in (("Public", "Usual (30 seconds)"), ("Private", "None")) * 2:
        page.get_by_role("radio", name=choice).click()
        expect(page.locator("label:has([name=turn_seconds]:checked)")).to_have_text(clock)


def test_choices_made_faster_than_they_are_answered_all_count(browse, ann):
    game = f.waiting(ann)
    page, held = open_live(browse, game, ann), []
    page.route("**/setup/", lambda route: held.append(route), times=1)
    page.click("#change > summary")
    for name in ("Short match", "Full match", "Bicycle"):
        page.get_by_role("radio", name=name).click()
    wait_until(lambda: page.evaluate("1") and held)[0].continue_()
    expect(page.locator("#table-state")).to_have_text("Bicycle · Extended Play")
    expect(page.locator("[name=length][value=match]")).to_be_checked()


def test_the_replays_hand_picker_follows_the_slider(browse, ann):
    game = f.finished(ann, "easy", length="short")
    page = browse(f"/t/{game.code}/replay/", ann)
    page.locator("#scrub").fill(str(game.version))
    expect(page.locator("#deal option:checked")).to_have_text(f"Hand {f.view_of(game).hand}")


@pytest.mark.parametrize("seat", [0, 1])
def test_confetti_falls_only_for_ones_own_chain(browse, ann, seat):
    def in_a_long_chain(view):
        return view.turn == seat and view.chain == 3 and f.best_move(view).startswith("place")

    game = f.playing_until(in_a_long_chain, ann, f.account())
    page = open_live(browse, game, ann, reduced_motion=MOVING)
    page.evaluate(COUNT_CONFETTI)
    f.play(game, lambda view: view.chain != 3)
    expect_version(page, game.version + 1)
    assert bool(page.evaluate("confetti")) == (seat == 0)


def test_an_ace_that_shows_as_one_is_called_one(browse, ann):
    game = f.playing_until(lambda v: f.is_mid_chain(v) and v.held[0] == "A", ann, f.account())
    page = open_live(browse, game, ann)
    expect(page.locator("#prompt")).to_contain_text("An ace!")
    button(page, "Menu").click()
    page.get_by_label("Show an ace as 1").click()
    for _ in ("at once", "after a reload"):
        expect(page.locator("#prompt")).to_have_text("A 1! Tap spot 1.")
        assert not re.search(r"\bace\b", page.text_content("#nudge") + page.text_content("#news"))
        page.reload()


@pytest.mark.parametrize(
    ("zone", "day"), [("Pacific/Honolulu", "24 Dec 2025"), ("Asia/Tokyo", "25 Dec 2025")]
)
def test_dates_are_the_readers_own(browse, ann, zone, day):
    f.finished(ann, "easy", now=datetime(2025, 12, 25, 5, tzinfo=UTC))
    page = browse("/u/Ann/", ann, timezone_id=zone)
    expect(page.locator(".history time")).to_have_text(day)
    page.goto("/leaderboard/")
    page.get_by_role("link", name="This week").click()
    expect(page.locator(".ranking time")).to_contain_text("Sunday" if "24" in day else "Monday")


def test_prompts_are_spoken_under_the_rule_of_ios(browse, ann):
    game = f.playing(ann, f.account())
    page = browse(None, ann, size=PHONE, has_touch=True)
    page.add_init_script(IOS_SPEECH)
    go_live(page, game.get_absolute_url())
    assert page.evaluate("spoken") == []
    page.locator("#stock").tap()
    expect_version(page, 1)
    assert page.evaluate("spoken") == ["Your turn! Tap the deck.", page.text_content("#prompt")]


def test_a_guest_who_logs_in_in_another_tab_plays_on_as_that_account(browse, ann):
    guest = f.guest()
    game = f.playing(guest, f.account())
    page = open_live(browse, game, guest)
    page.context.add_cookies(
        [
            {
                "name": settings.SESSION_COOKIE_NAME,
                "value": f.client_of(ann).session.session_key,
                "url": page.url[:-11],
            }
        ]
    )
    absence.move_open_seats(guest, ann)
    expect(page.locator(".front .who")).to_contain_text("You · Ann")
    button(page, "Resign").click()
    expect(page.locator("h1")).to_have_text("Give up this game?")
