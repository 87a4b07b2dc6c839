"""A parent sets up two children once. After that the children read nothing: they tap pictures."""

import re

from playwright.sync_api import expect

from games.accounts.models import User
from games.models import Game, Seat
from tests.alerts.conftest import service  # noqa: F401
from tests.alerts.support import path_of, send, subscribed
from tests.browser.test_accounts import assert_fit_for_everyone, press
from tests.browser.test_asking_a_grown_up import say_yes_for_child
from tests.support import factories as f
from tests.support.browser import PHONE
from tests.support.servers import wait_until
from tests.support.table_page import expect_status, play_on


def tap_picture(page, picture, within="main"):
    """The first button that shows it. It must be in view, since a child does not know to scroll."""
    button = page.locator(f'{within} button:has(img[src*="{picture}"])').first
    expect(button).to_be_in_viewport(ratio=0.5)
    with page.expect_navigation():
        button.click()


def test_two_taps_to_a_game_and_a_challenge_to_a_grandparent(service, browse):  # noqa: F811
    tablet = browse("/", size=PHONE)
    tablet.get_by_role("link", name="For families").click()
    for name in ("Mia", "Leo"):
        tablet.get_by_label("Name").fill(name)
        if name == "Mia":
            tablet.get_by_text("Way to play and head start").click()
            tablet.get_by_label("Head start").select_option("2")
        press(tablet, "Add child")
        expect(tablet.get_by_role("button", name=f"Play as {name}")).to_be_visible()
    mia, leo = User.objects.filter(guardian__isnull=False).order_by("pk")

    for child, spots in ((leo, 10), (mia, 2)):
        tablet.goto("/")
        tap_picture(tablet, child.face, "#who")
        tap_picture(tablet, "mascot-bin")
        expect_status(tablet, "playing")
        expect(tablet.locator(".front .spots .card")).to_have_count(spots)
        assert Game.objects.latest("pk").host == child
    play_on(tablet)

    # Grandma comes in by a link once, in French, and asks to be told from then on.
    tablet.goto("/")
    press(tablet, "Play with friends")
    expect_status(tablet, "waiting")
    say_yes_for_child(tablet)
    phone = browse(tablet.url, size=PHONE, locale="fr-FR")
    phone.locator("#nickname").fill("Grandma")
    with phone.expect_navigation():
        phone.locator("#join button").click()
    expect(tablet.locator("#players")).to_contain_text("Grandma")
    tablet.locator("#start").click()
    expect_status(phone, "playing")
    f.play(Game.objects.latest("pk"))
    grandma = User.objects.get(nickname="Grandma")
    her_device = subscribed(service, grandma, accept_language="fr")
    phone.goto("/rules/")

    tablet.goto("/")
    assert_fit_for_everyone(tablet)
    with tablet.expect_navigation():
        tablet.locator(f'.tile:has(.versus):has(.picture img[src*="{grandma.face}"])').first.click()
    expect(tablet.locator("#awaited")).to_be_visible()
    challenge = Game.objects.latest("pk")
    with tablet.expect_navigation():
        tablet.locator("#awaited .i-home").click()

    wait_until(lambda: not challenge.seats.filter(is_away=False).exists())
    send(hours=3)
    [alert] = her_device.alerts()
    assert "Mia" in alert["title"] + alert["body"]
    phone.goto(path_of(alert["url"]))
    phone.locator("#ready .primary").click()
    expect_status(phone, "playing")

    tablet.reload()
    tablet.locator(f'a.tile[href="{challenge.get_absolute_url()}"]').click()
    play_on(tablet, phone)

    wins = [
        Seat.objects.filter(user=one, place=1, game__seats__user=other).count()
        for one, other in ((mia, grandma), (grandma, mia))
    ]
    assert sum(wins) == 2
    for page, score in ((tablet, wins), (phone, wins[::-1])):
        tally = page.locator("#result .tally").all_text_contents()
        assert sorted(int(re.search(r"\d", text)[0]) for text in tally) == sorted(wins)
        page.goto("/")
        expect(page.locator(".score").first).to_contain_text("{}–{}".format(*score))
    assert_fit_for_everyone(phone)


def test_a_household_shares_a_table_by_tapping_faces(browse):
    parent = f.account("Petra")
    mia, leo = f.child(parent, "Mia", "owl", head_start=1), f.child(parent, "Leo", "lion")
    page = browse("/", parent, PHONE)
    press(page, "Play with friends")
    for child, is_seated, seats in ((leo, True, 2), (mia, True, 3), (leo, False, 2)):
        face = page.locator(f"#relative{child.pk}")
        face.click()
        expect(face).to_have_attribute("aria-pressed", str(is_seated).lower())
        expect(page.locator(".players > li")).to_have_count(seats)
    assert_fit_for_everyone(page)
    page.locator("#start").click()
    expect_status(page, "playing")
    play_on(page)
    assert set(Game.objects.get().results.values_list("user", flat=True)) == {parent.pk, mia.pk}
