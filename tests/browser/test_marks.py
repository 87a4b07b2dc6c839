"""The styles behind the marks that scripts put on elements."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.support import factories as f
from tests.support.pixels import contrast, picture, shades

VARIANTS = ["", "primary", "danger", "quiet"]
ADD = "([where, html]) => document.querySelector(where).insertAdjacentHTML('afterend', html)"


def change_when_pressed(page, element):
    """The contrast between its face before and after. The pointer is still on it."""
    element.hover()
    box, faces = element.bounding_box(), []
    for _ in ("before", "after"):
        faces.append(shades(picture(page.screenshot(clip=box)), None)[0])
        element.evaluate("(button) => button.toggleAttribute('data-pressed')")
    return contrast(*faces)


@pytest.mark.drawn
def test_every_kind_of_button_looks_pressed(browse):
    def assert_all_change(buttons):
        for scheme, forced in product(("light", "dark"), ("none", "active")):
            page.emulate_media(color_scheme=scheme, forced_colors=forced)
            changes = [change_when_pressed(page, each) for each in buttons]
            assert min(changes) >= 1.2, (scheme, forced, changes)

    me = f.account()
    page = browse("/accounts/settings/", me)
    samples = "".join(f'<button class="button sample {kind}">Go on</button>' for kind in VARIANTS)
    page.evaluate(ADD, ["h1", samples])
    buttons = page.locator(".sample, .site-header form > button").all()
    assert_all_change([*buttons, page.locator(".avatars [aria-pressed=false]").first])
    page.goto(f.playing(me, f.guest()).get_absolute_url())
    assert_all_change([page.locator("#resign")])


def test_nothing_inside_what_came_too_soon_takes_a_tap(browse):
    page = browse()
    page.evaluate("document.querySelector('.hero').toggleAttribute('data-too-soon')")
    expect(page.locator(".hero button").first).to_have_css("pointer-events", "none")


def test_a_site_notice_spans_the_page_but_not_a_dealt_table(browse):
    me = f.guest()
    page = browse("/", me, size=(320, 640))
    notice = f"""<div class="site-notice"><p>You are now {"W" * 24}.</p>
      <a class="button" href="/">Go</a><form><button class="button">OK</button></form></div>"""
    page.evaluate(ADD, [".site-header", notice])
    assert page.locator(".site-notice").evaluate("(note) => note.scrollWidth") == 320
    page.goto(f.playing(me, f.guest()).get_absolute_url())
    page.evaluate(ADD, [".site-header", notice])
    expect(page.locator(".site-notice")).to_be_hidden()
