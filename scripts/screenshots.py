"""Takes the README's screenshots from a real server: `.venv/bin/pytest scripts/screenshots.py`.

It runs under pytest to borrow the tests' server, browser and staged games.
"""

from base64 import b64encode
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import pytest
from django.utils import timezone

from games import rules
from games.accounts.models import User
from games.models import Game, Seat
from tests.support import factories as f
from tests.support.browser import (  # noqa: F401
    DESKTOP,
    FONTS,
    _acts_after_scripts,
    browse,
    chromium,
    playwright,
    shared_chromium,
)
from tests.support.servers import server  # noqa: F401
from tests.support.table_page import open_live

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "screenshots"
PHONE = (390, 800)

FONTS.clear()  # the pictures use the machine's own


def staged(me: User, bots: int, wanted: Callable[[rules.PublicView], Any], **options: Any) -> Game:
    game: Game = f.playing_until(wanted, me, f.guest(avatar="owl"), *["sharp"] * bots, **options)
    Seat.objects.filter(game=game, index=1).update(nickname="Grandma")
    return game


def in_a_chain(view: rules.PublicView) -> bool:
    has_wild = any(card and card[0] == "J" for card in view.layouts[0])
    is_well_on = 3 <= view.layouts[0].count(None) <= 5 and view.turns >= 2 * len(view.sizes)
    return f.is_mid_chain(view) and view.chain > 1 and has_wild and is_well_on


def can_steal(view: rules.PublicView) -> bool:
    return view.turn == 0 and view.held == "STEAL" and len(rules.legal_moves(view)) in (5, 6)


@pytest.mark.drawn
def test_take_screenshots(browse: Any) -> None:  # noqa: F811
    me = f.account("Maya", avatar="fox")

    def picture(game: Game, size: tuple[int, int]) -> str:
        return image_of(open_live(browse, game, me, size=size, reduced_motion="reduce"))

    def on_a_phone(path: str) -> str:
        return image_of(browse(path, me, size=PHONE, reduced_motion="reduce"))

    def image_of(page: Any) -> str:
        page.wait_for_load_state("networkidle")
        return f'<img src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'

    def save(name: str, *pictures: str) -> None:
        page = browse(None, size=(2000, 900))
        page.set_content(
            "<style>div { display: inline-flex; align-items: center; gap: 20px }"
            f"img {{ border-radius: 20px }}</style><div>{''.join(pictures)}</div>"
        )
        page.locator("div").screenshot(path=PICTURES / f"{name}.png", omit_background=True)
        assert (PICTURES / f"{name}.png").stat().st_size

    save(
        "table",
        picture(staged(me, 1, in_a_chain), PHONE),
        picture(staged(me, 0, in_a_chain), (DESKTOP[0], PHONE[1])),
    )
    save(
        "phones",
        picture(f.waiting(me, "easy"), PHONE),
        picture(staged(me, 1, can_steal, edition="bicycle"), PHONE),
        picture(staged(me, 4, in_a_chain), PHONE),
        picture(staged(me, 2, lambda view: view.winner == 0), PHONE),
    )
    today = timezone.localdate()
    for day in (today - timedelta(days) for days in range(3)):
        me.puzzle_results.create(day=day, size=5, solved_on=day)
    for rung in (1, 2):
        me.rung_wins.create(rung=rung)
    save("alone", *map(on_a_phone, ("/daily/?size=10", "/computer/", "/ladder/", "/prizes/")))
