import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible

SPILLING_SCENES = """[...document.querySelectorAll(".scene")]
    .filter((scene) => scene.scrollWidth > scene.clientWidth).map((scene) => scene.ariaLabel)"""


def test_the_rules_fit_and_are_accessible(browse):
    page = browse("/rules/")
    page.get_by_text("Does the computer cheat?").click()
    for width, height in (DESKTOP, (320, 568)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_text("It sees only the cards that you see")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(SPILLING_SCENES) == []
        assert_accessible(page)


def test_every_error_page_is_accessible_and_shows_the_way_home(browse):
    page = browse(None, size=PHONE)
    page.route("**/error/*", lambda route: route.fulfill(body=html, content_type="text/html"))
    for name in ("400", "403", "403_csrf", "404", "429", "500"):
        html = render_to_string(f"{name}.html")
        page.goto(f"/error/{name}")
        expect(page.get_by_role("link", name="Go to the home page")).to_be_in_viewport(ratio=1)
        assert_accessible(page)


def test_the_check_notices_a_missing_name_and_words_that_only_the_dark_hides(chromium):
    page = chromium.new_page()
    for fault, markup in (
        ("light.*button-name", "<button></button>"),
        ("dark.*color-contrast", '<p style="color: light-dark(#000, #222)">Dim words</p>'),
    ):
        page.set_content(f"""<html lang="en" style="color-scheme: light dark"><title>Trash</title>
          <main style="background: light-dark(#fff, #111)"><h1>Trash</h1>{markup}</main>""")
        with pytest.raises(AssertionError, match=fault):
            assert_accessible(page)
    page.close()
