import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible

SPILLING_SCENES = """[...document.querySelectorAll(".scene")]
    .filter((scene) => scene.scrollWidth > scene.clientWidth).map((scene) => scene.ariaLabel)"""


@pytest.mark.parametrize("size", [(320, 568), DESKTOP])
def test_the_rules_fit_and_are_accessible(browse, size):
    page = browse("/rules/", size=size)
    page.get_by_text("Does the computer cheat?").click()
    expect(page.get_by_text("It sees only the cards that you see")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    assert page.evaluate(SPILLING_SCENES) == []
    assert_accessible(page)


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500"])
def test_an_error_page_is_accessible_and_shows_the_way_home(browse, name):
    page = browse(None, size=PHONE)
    html = render_to_string(f"{name}.html")
    page.route("**/error/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/error/")
    expect(page.get_by_role("link", name="Go to the home page")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
