"""Changing language at a table, and the voice that reads it."""

import json

import pytest
from playwright.sync_api import expect

from games.rules.moves import DRAW, TAKE, legal_moves, unusable_because
from games.tables.display import cards
from games.words.reasons import say_reason
from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.servers import wait_until
from tests.support.table_page import MOVES, button, expect_version, go_live, offered, open_live

# A real utterance takes only a real voice, so both are stood in for.
SPEECH = """
  localStorage["trash.preferences"] = '{"speech": true}';
  window.spoken = [];
  window.installed = %s;
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  speechSynthesis.getVoices = () => installed.map((lang) => ({ lang, name: `${lang} voice` }));
  speechSynthesis.speak = (words) => {
    spoken.push([words.lang, words.voice?.name ?? null]);
    window.utterance = words;
  };
"""
VOICES_ARRIVE = """installed = ["en-US", "fr-FR"];
  speechSynthesis.dispatchEvent(new Event("voiceschanged"))"""


def listening(browse, locale, voices):
    me = f.guest()
    page = browse(None, me, locale=locale)
    page.add_init_script(SPEECH % json.dumps(voices))
    page.goto(f.playing(me, f.guest()).get_absolute_url())
    return page


@pytest.mark.parametrize(
    ("locale", "voices", "chosen"),
    [
        ("es-MX", ["en-US", "es-ES", "es_MX"], ["es-MX", "es_MX voice"]),
        ("es-AR", ["en-US", "es-ES"], ["es-ES", "es-ES voice"]),
        ("es-419", ["es-ES", "es-MX"], ["es-MX", "es-MX voice"]),
        ("fr-BE", ["fr-CA", "fr-FR"], ["fr-FR", "fr-FR voice"]),
        ("fr-CA", ["en-US"], ["fr-CA", None]),
        ("de-DE", ["de-DE", "en-GB"], ["en-GB", "en-GB voice"]),  # the page is in English
    ],
)
def test_prompts_are_read_by_a_voice_of_the_pages_language(browse, locale, voices, chosen):
    assert listening(browse, locale, voices).evaluate("spoken") == [chosen]


# Apple lists its novelty and Eloquence voices among the real ones. Safari calls each the default.
APPLES = [
    ("Albert", "en-US", "speech.synthesis.voice.Albert"),
    ("Malas noticias", "en-US", "speech.synthesis.voice.BadNews"),
    *(
        (name, tag, f"eloquence.{tag}.{name}")
        for name in ("Eddy", "Flo", "Grandma")
        for tag in ("en-GB", "en-US", "es-ES", "es-MX", "fr-CA", "fr-FR")
    ),
    *(
        (name, tag, f"voice.compact.{tag}.{name}")
        for name, tag in (
            *(("Amelie", "fr-CA"), ("Daniel", "en-GB"), ("Monica", "es-ES")),
            *(("Paulina", "es-MX"), ("Samantha", "en-US"), ("Thomas", "fr-FR")),
        )
    ),
]
CHOOSE = """async ([voices, locale]) => {
  const { speaker } = await import(document.querySelector("[src*='site/main.js']").src
    .replace("main.js", "speech.js"));
  speechSynthesis.getVoices = () => voices;
  Object.defineProperty(navigator, "languages", { value: [locale], configurable: true });
  document.documentElement.lang = locale.slice(0, 2);
  return speaker().voice.name;
}"""


def test_of_apples_voices_a_real_one_of_the_nearest_region_reads(browse):
    wanted = {
        **dict.fromkeys(("es-419", "es-US", "es-MX", "es-AR"), "Paulina"),
        **{"es-ES": "Monica", "fr-FR": "Thomas", "fr-CH": "Thomas", "fr-CA": "Amelie"},
        **{"en-US": "Samantha", "en-CA": "Samantha", "en-GB": "Daniel", "en-NZ": "Daniel"},
    }
    safari = [
        {"name": name, "lang": tag, "voiceURI": f"com.apple.{uri}", "default": True}
        for name, tag, uri in APPLES
    ]
    chrome = [{"name": name, "lang": tag, "voiceURI": name} for name, tag, _ in APPLES]
    del chrome[1]  # a novelty voice's translated name is known only by its identifier
    page = browse("/rules/")
    for voices in (safari, chrome):
        assert {locale: page.evaluate(CHOOSE, [voices, locale]) for locale in wanted} == wanted


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_voice_that_loads_late_says_what_was_not_heard(browse, has_begun):
    page = listening(browse, "fr-FR", [])
    if has_begun:
        page.evaluate("utterance.onstart()")
    page.evaluate(VOICES_ARRIVE)
    again = [] if has_begun else [["fr-FR", "fr-FR voice"]]
    assert page.evaluate("spoken") == [["fr-FR", None], *again]


def test_changing_language_in_mid_game_loses_nothing(browse):
    def kept():
        held = page.get_attribute("#held", "class"), page.text_content("#held b")
        return held, offered(page), page.get_attribute("#clock", "data-deadline")

    me = f.guest()
    game = f.playing_until(f.is_mid_chain, me, f.guest(), turn_seconds=180)
    page = browse(None, me, PHONE)
    go_live(page, game.get_absolute_url())
    before = kept()
    button(page, "Menu").click()
    page.get_by_label("Sounds").uncheck()
    wait_until(lambda: f.chosen_preferences(me).get("sound") is False)
    page.locator("#menu").get_by_role("button", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.wait_for_load_state()
    assert kept() == before
    expect(page.locator("#clock")).to_contain_text(" s")
    expect(page.locator("[data-preference=sound]")).not_to_be_checked()
    page.click(MOVES)
    expect_version(page, game.version + 1)


def test_a_replay_keeps_its_place_when_the_language_changes(browse):
    game = f.finished(f.account(), "easy")
    page = browse(f"{game.get_absolute_url()}replay/?move=7", size=PHONE)
    page.check("#reveal")
    page.click("#to-next")
    expect_version(page, 8)
    button(page, "Language").click()
    assert_accessible(page)
    button(page, "Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect_version(page, 8)
    expect(page.locator("#reveal")).to_be_checked()


def test_a_tap_on_a_useless_trash_says_why(browse):
    def may_only_draw(view):
        moves = legal_moves(view)
        return view.turn == 0 and view.discard and DRAW in moves and TAKE not in moves

    me = f.guest()
    game = f.playing_until(may_only_draw, me, f.guest())
    page, view = open_live(browse, game, me), f.view_of(game)
    page.click("#discard")
    expect(page.locator("#notice")).to_have_text(
        say_reason(unusable_because(view, view.discard[-1]))
    )
    page.click("#s0-1")
    expect(page.locator("#notice")).to_contain_text("First get a card")


def test_longer_words_fit_a_special_card(browse):
    page = browse("/rules/")
    page.evaluate("document.fonts.load('600 1em Fredoka')")
    for words in ("comodín", "Fin de turno", "Fin du tour", "Aussetzen"):
        spills = page.evaluate(
            """([classes, words]) => [36, 56, 120].filter((width) => {
              const card = document.body.appendChild(document.createElement("span"));
              card.className = `card special END${classes}`;
              card.innerHTML = `<b>${words}</b>`;
              card.style.setProperty("--w", `${width}px`);
              const { offsetWidth, offsetHeight } = card.firstChild;
              return offsetWidth > width || offsetHeight > 0.6 * width;
            })""",
            [cards._lettering(words), words],
        )
        assert spills == [], words
