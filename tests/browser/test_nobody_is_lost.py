"""A parent adds a grandparent once. A year later, the card on the fridge is all that it takes."""

import sys
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.accounts.models import User
from games.models import Game
from games.site.services import clear_away
from tests.browser.test_accounts import assert_fit_for_everyone, press
from tests.results.support import ended
from tests.support import factories as f
from tests.support.browser import PHONE
from tests.support.servers import Server
from tests.support.table_page import expect_status, play_on


class ServerAYearOn(Server):
    command = (sys.executable, "-m", "tests.support.a_year_on")


def test_one_scan_and_one_tap_a_year_later(browse, server):
    tablet = browse("/household/", size=PHONE)
    tablet.get_by_label("Name").fill("Mia")
    press(tablet, "Add child")
    tablet.get_by_label("What do you call them?").fill("Grandma")
    press(tablet, "Add a grown-up")
    assert_fit_for_everyone(tablet)
    tablet.emulate_media(media="print")
    assert tablet.locator("body").inner_text().split("\n")[0] == "Grandma"
    card = tablet.locator(".login-card a").get_attribute("href")
    assert card == tablet.input_value("#personal-link")

    old_phone = browse(card, size=PHONE)
    press(old_phone, "Play as Grandma")
    mia, grandma = (User.objects.get(nickname=name) for name in ("Mia", "Grandma"))
    for _ in range(2):
        ended(grandma, mia)
    ended(mia, grandma)
    waiting = f.playing(grandma, mia, spots=2)
    passer_by = f.guest()
    for page in (tablet, old_phone):
        page.goto("about:blank")
    server.stop()
    clear_away(timezone.now() + timedelta(days=366))
    assert not User.objects.filter(pk=passer_by.pk).exists()

    with ServerAYearOn() as later:
        phone = browse(card.replace(server.url, later.url), size=PHONE, at=later)
        assert phone.url == f"{later.url}/card/"
        assert_fit_for_everyone(phone)
        phone.get_by_role("button").click()
        expect(phone.locator(".friends li", has_text="Mia")).to_contain_text("2–1")
        phone.get_by_role("link", name="Resume").click()
        expect_status(phone, "playing")
        mias = browse(waiting.get_absolute_url(), mia, at=later)
        play_on(phone, mias)
        assert Game.objects.get(pk=waiting.pk).finished_at > timezone.now() + timedelta(days=365)
        phone.goto("/household/")
        expect(phone.locator("#champion")).to_contain_text("This week’s champion is")
        assert_fit_for_everyone(phone)
        history = phone.context.new_cdp_session(phone).send("Page.getNavigationHistory")
        assert not any(card.split("/")[-2] in entry["url"] for entry in history["entries"])
        for page in (phone, mias):
            page.goto("about:blank")
    assert User.objects.filter(nickname="Grandma").count() == 1
    assert card.split("/")[-2] not in server.output() + later.output()


def test_two_parents_and_their_two_copies_of_a_child_become_one_family(browse):
    mum, dad = f.account("Mum", avatar="fox"), f.account("Dad", avatar="bear")
    mia, copy = f.child(mum, "Mia"), f.child(dad, "Mia", "pig")
    ended(mia, mum)
    ended(copy, dad)
    hers = browse("/household/", mum, PHONE)
    press(hers, "Invite a second parent, or someone who already plays")
    his = browse(hers.input_value("#link"), dad, PHONE)
    his.get_by_label("I am a parent of these children").check()
    assert_fit_for_everyone(his)
    press(his, "Join the family")
    expect(his.get_by_role("button", name="Stop asking")).to_be_visible()
    hers.goto("/")
    hers.get_by_role("link", name="Let in").click()
    assert_fit_for_everyone(hers)
    hers.get_by_label("Your password").fill(f.PASSWORD)
    press(hers, "Make them a parent")
    his.get_by_role("link", name="Yes, join them").click()  # his page has moved on by itself
    expect(his.locator("#joined")).to_contain_text("Won 2 of 2 games")
    assert_fit_for_everyone(his)
    his.get_by_label("Your password").fill(f.PASSWORD)
    press(his, "Join them")
    expect(his.get_by_role("button", name="Play as Mia")).to_have_count(1)
    assert_fit_for_everyone(his)
