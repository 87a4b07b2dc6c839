"""How little there is at the door: on a first visit, in a waiting room and in the header."""

import pytest
from playwright.sync_api import expect

from games.models import Club
from games.tables.services import hosting, quick_match
from tests.browser.test_languages_fit import CUT_ANYWHERE
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.fit import at_each_size, in_each_language, out_of_sight
from tests.support.table_page import button, expect_version, open_live, tap

SMALLEST = (320, 568)
SIZES = (PHONE, (390, 844), DESKTOP)
# What an eye meets. Text for screen readers is clipped to a point, and a card's face is a picture.
SEEN = """() => {
  const isSeen = (el) => {
    for (let part = el; part; part = part.parentElement)
      if (getComputedStyle(part).clipPath === "inset(50%)") return false;
    return el.checkVisibility();
  };
  const main = document.querySelector("main"), words = [];
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (isSeen(parentElement) && !parentElement.closest(".card"))
      words.push(...data.split(/\\s+/).filter((word) => /[\\p{L}\\d]/u.test(word)));
  }
  const controls = [...main.querySelectorAll("a[href], button, input, select, textarea, summary")];
  return [words, controls.filter(isSeen).map((el) => el.innerText.trim() || el.id)];
}"""
HEADER_FAULTS = """async () => {
  await document.fonts.ready;
  const faults = [], header = document.querySelector(".site-header");
  if (header.offsetHeight > 56) faults.push("is more than one row");
  let edge = 0;
  for (const el of header.querySelectorAll("nav :is(a, button)")) {
    if (!el.checkVisibility()) continue;
    const { left, right, width, height } = el.getBoundingClientRect();
    if (left < edge - 0.5 || right > innerWidth) faults.push(`${el.innerText} has no room`);
    if (Math.min(width, height) < 43.9) faults.push(`${el.innerText} is too small`);
    edge = right;
  }
  return faults;
}"""
ADDRESSES = """[...document.querySelectorAll("a[href]:not(.skip)")].map((a) => a.pathname)"""


def assert_at_most(page, most_words, most_controls):
    for size in at_each_size(page, SIZES):
        words, controls = page.evaluate(SEEN)
        print(f"{size}: {len(words)} words, {len(controls)} controls")
        assert 0 < len(words) <= most_words, (size, words)
        assert 0 < len(controls) <= most_controls, (size, controls)


def test_a_first_visit_has_its_first_card_in_two_taps(browse):
    page = browse(size=PHONE)
    assert not out_of_sight(page, ".hero button, .places a", SIZES[::-1])
    button(page, "Play now").click()
    tap(page, "draw")
    expect_version(page, 1)
    expect(page.locator("#held")).to_be_in_viewport()


def test_a_first_visit_has_few_words_and_quick_match_only_when_someone_waits(browse):
    page = browse()
    assert_at_most(page, 80, 10)
    assert page.evaluate(SEEN)[1][:2] == ["Play now", "Play with friends"]
    expect(button(page, "Quick match")).to_have_count(0)

    rival = f.guest()
    game = quick_match.quick_match(rival, "bicycle", "short", 3)
    open_live(browse, game, rival)
    assert "Someone is waiting" not in f.client_of(rival).get("/").text
    page.reload()
    assert_at_most(page, 80, 10)
    button(page, "Quick match").click()
    page.wait_for_url(f"**{game.get_absolute_url()}")


@pytest.mark.parametrize("person", [f.guest, f.account])
def test_a_waiting_room_opens_with_few_words(browse, person):
    page = browse("/", person())
    button(page, "Play with friends").click()
    expect(button(page, "Start game")).to_be_visible()
    assert_at_most(page, 70, 10)
    assert not out_of_sight(page, "#add-bot-button, #link, #change > summary, #start", SIZES)


def test_a_childs_waiting_room_has_only_pictures_and_names(browse):
    mia = f.chosen(f.child(f.account("Ann"), "Mia"))
    game = hosting.open_table(mia)
    page = open_live(browse, game, mia, size=PHONE)
    assert_at_most(page, 3, 10)
    assert set(page.evaluate(SEEN)[0]) == {"Ann", "Mia"}
    for control in page.locator(".room :is(button, summary):visible").all():
        expect(control.locator(".icon, .avatar").first).to_be_visible()
    button(page, "Add computer").click()
    expect(page.locator(".players > li")).to_have_count(2)
    assert len(page.evaluate(SEEN)[0]) == 4
    button(page, "Start game").click()
    expect(page.locator("#table-state")).to_have_attribute("data-status", "playing")


def test_the_door_fits_and_is_accessible_in_every_language(browse, server):
    guest, parent = f.guest(), f.account()
    child = f.chosen(f.child(parent))
    f.finished(parent, child)
    quick_match.quick_match(f.guest())
    for user, path in (
        (None, "/"),
        (None, "/lobby/"),
        (parent, "/"),
        (guest, f.waiting(guest, "easy").get_absolute_url()),
        (child, hosting.open_table(child).get_absolute_url()),
    ):
        page = browse(path, user, PHONE)
        for language in in_each_language(page, server):
            assert not page.evaluate(CUT_ANYWHERE), (path, language)  # which opens every fold
            assert_accessible(page, in_the_dark=language == "en")
        page.goto("about:blank")


def test_the_header_is_one_row_for_everyone(browse, server):
    parent, teacher, busy = f.account(), f.account(), f.account("W" * 24)
    club = f.club(teacher)
    child = f.chosen(f.child(parent))
    f.child(busy)
    f.club(busy)
    people = (None, f.guest(), f.account(), parent, teacher, busy, child, f.pupil(club))
    sizes = (SMALLEST, PHONE, (390, 844), (700, 900), (900, 700), DESKTOP)
    for user in people:
        page = browse("/rules/", user)
        for language in in_each_language(page, server):
            for size in at_each_size(page, sizes):
                assert not page.evaluate(HEADER_FAULTS), (user, language, size)
            if not (user and user.is_child):
                wanted = ["/lobby/", "/leaderboard/"]
                wanted += ["/accounts/signup/"] if not user or user.is_guest else []
                for address in wanted:
                    assert not out_of_sight(page, f"header [href^='{address}']", [SMALLEST])
        page.goto("/")
        addresses = page.evaluate(ADDRESSES)
        assert len(addresses) == len(set(addresses)), (user, addresses)
        page.goto("about:blank")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_more_opens_the_rest_of_a_phones_header(browse, has_scripts):
    page = browse(size=SMALLEST, java_script_enabled=has_scripts)
    button(page, "More").click()
    for name in ("Clubs", "Rules", "Log in"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    if has_scripts:
        assert_accessible(page)
    page.get_by_role("link", name="Rules").click()
    page.wait_for_url("**/rules/")


def test_a_teacher_with_only_classes_is_not_told_of_clubs(browse):
    teacher = f.account()
    Club.objects.filter(pk=f.club(teacher).pk).update(is_class=True)
    page = browse("/", teacher, PHONE)
    page.get_by_role("link", name="Classes").click()
    expect(page.locator("h1")).to_have_text("Classes")
    f.club(teacher, "Chess")
    page.reload()
    expect(page.locator("header a[aria-current]")).to_have_text("Clubs")
