"""Each person's sound, speech and ace; speech at home; and "Tell them"."""

import json

from django.conf import settings
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.fit import TABLE_PARTS, misfits
from tests.support.servers import wait_until
from tests.support.table_page import button, expect_version, go_live, open_live, play_on

RECORD_SPEECH = """window.spoken = [];
  speechSynthesis.speak = (words) => words.text && spoken.push(words.text)"""
STORED = "JSON.parse(localStorage['trash.preferences'] ?? '{}')"
SHOWS_ONE = "document.documentElement.matches('.ace-as-one')"


def test_a_shared_tablet_speaks_only_on_the_childs_turn(browse):
    parent = f.account("Petra")
    mia = f.child(parent)
    game = f.playing(parent, mia)
    game.seats.update(device=parent)
    page = browse(None, parent)
    page.add_init_script(RECORD_SPEECH)
    go_live(page, game.get_absolute_url())
    assert not page.evaluate(SHOWS_ONE)
    play_on(page, until=lambda: f.fresh(game).turn == 1)
    expect_version(page, f.fresh(game).version)
    wait_until(lambda: page.evaluate(SHOWS_ONE))
    assert page.evaluate("spoken") == [page.text_content("#prompt")]

    page.keyboard.press("m")
    wait_until(lambda: f.chosen_preferences(mia)["sound"] is False)
    button(page, "Menu").click()
    assert_accessible(page)
    page.click(f"#preferences-fold{parent.pk} summary")
    page.locator(f"#preferences{parent.pk}").get_by_label("Read the prompts aloud").check()
    wait_until(lambda: f.chosen_preferences(parent) == {"speech": True})
    assert page.evaluate(STORED) == {}
    assert "ace" not in [cookie["name"] for cookie in page.context.cookies()]


def test_what_the_first_release_stored_goes_to_the_parent_and_not_the_child(browse):
    parent = f.account()
    mia = f.child(parent, preferences="")
    old = {"sound": False, "speech": False, "aceAsOne": True}
    game = f.playing_until(lambda v: f.is_mid_chain(v) and v.held[0] == "A", parent, mia)
    page = browse("/rules/", f.chosen(mia))
    left = json.dumps(old | {"reactions": False, "nickname": "Mum"})
    page.evaluate("(left) => localStorage['trash.preferences'] = left", left)
    go_live(page, game.get_absolute_url())
    assert not page.evaluate(SHOWS_ONE)
    assert page.evaluate(STORED) == old | {"reactions": False}

    key = f.client_of(parent).session.session_key
    name, url = settings.SESSION_COOKIE_NAME, page.url.split("/t/")[0]
    page.context.add_cookies([{"name": name, "value": key, "url": url}])
    page.reload()
    expect(page.locator("#prompt")).to_have_text("A 1! Tap spot 1.")
    wait_until(lambda: page.evaluate(STORED) == {"reactions": False})
    assert (f.chosen_preferences(parent), f.chosen_preferences(mia)) == (old, {})


def test_a_visitors_choices_last_and_reach_the_replay(browse):
    game = f.finished(f.account(), "easy")
    page = open_live(browse, game)
    button(page, "Menu").click()
    page.get_by_label("Sounds").uncheck()
    page.get_by_label("Show an ace as 1").check()
    wait_until(lambda: "ace" in [cookie["name"] for cookie in page.context.cookies()])
    page.reload()
    expect(page.get_by_label("Sounds")).not_to_be_checked()
    page.goto(f"{game.get_absolute_url()}replay/")
    assert page.evaluate(SHOWS_ONE)


def test_what_is_marked_is_said_as_a_child_comes_to_it(browse):
    page = browse(None)
    page.add_init_script(RECORD_SPEECH)
    page.goto("/rules/")
    page.evaluate(
        """(script) => {
          main.innerHTML = `<button id=a class=say> Play\n again </button> <p>Unmarked</p>
            <button id=b>1 <span class="say sr">Grandma</span></button>`;
          return import(script).then(({ sayMarked }) => sayMarked());
        }""",
        static("games/js/site/speech.js"),
    )
    page.hover("#a")
    page.focus("#a")
    page.hover("main p")
    page.focus("#b")
    page.keyboard.press("Enter")  # it had not begun, as on iOS
    assert page.evaluate("spoken") == ["Play again", "Grandma", "Grandma"]


def waiting_for_gran():
    ann, gran = f.account(), f.guest()
    game = f.playing(ann, gran, first=1)
    game.seats.filter(user=gran).update(is_away=True, nickname="Wilhelmina Wolfeschlegel")
    game.presences.filter(user=gran).delete()
    return ann, game


def test_tell_them_shares_or_else_copies_or_else_shows_the_message(browse):
    ann, game = waiting_for_gran()
    page = open_live(browse, game, ann, permissions=["clipboard-read", "clipboard-write"])
    message = f"Wilhelmina Wolfeschlegel, it’s your turn in our game of Trash! {page.url}"
    assert misfits(page, parts=f"{TABLE_PARTS}, #tell-them") == {}
    page.evaluate("() => { navigator.share = async (data) => { window.shared = data } }")
    button(page, "Tell them").press("Enter")
    assert page.evaluate("shared") == {"text": message}

    page.evaluate("navigator.share = undefined")
    button(page, "Tell them").click()
    expect(page.locator("#notice")).to_contain_text("Message copied")
    assert page.evaluate("navigator.clipboard.readText()") == message

    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    button(page, "Tell them").click()
    expect(page.locator("#tell-message")).to_be_focused()
    assert page.evaluate("getSelection().toString()") == message
    assert_accessible(page)
    page.click("#tell-close")
    expect(page.locator("#tell-message")).to_be_hidden()


def test_tell_them_without_javascript(browse):
    ann, game = waiting_for_gran()
    page = browse(game.get_absolute_url(), ann, PHONE, java_script_enabled=False)
    button(page, "Tell them").click()
    expect(page.locator("#tell-message")).to_be_visible()
    assert "http-equiv" not in page.content()
    page.click("#tell-close")
    expect(page.locator("#tell-message")).to_be_hidden()
