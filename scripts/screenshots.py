"""Takes the manual's pictures from a real server: `.venv/bin/pytest scripts/screenshots.py`.

It runs under pytest to borrow the tests' server, browser and staged games.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta
from io import BytesIO
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import pytest
from django.utils import timezone
from PIL import Image, ImageDraw

from games import rules
from games.accounts.models import User
from games.classes.services.logins import open_door
from games.classes.services.roster import add_pupils
from games.classes.services.stations import open_station
from games.clubs.services.presence import arrive
from games.models import Club, FirstTap, Game, Presence, Seat
from games.rounds.services.leading import start_cup, start_round
from games.tables.services.challenges import challenge
from games.tables.services.moves import placeable_number
from tests.counting.scenes import fits, way
from tests.owner.support import set_up_link
from tests.rounds.support import last_round, play_out
from tests.site.support import Site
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
from tests.support.servers import Server
from tests.support.table_page import open_live
from tests.trail.support import played

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "screenshots"
PHONE = (390, 800)
LAPTOP = (1100, 800)
TABLET = (768, 1024)
GAP = 20
PUPILS = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fatima", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lena")

FONTS.clear()  # the pictures use the machine's own
pytestmark = pytest.mark.drawn


@pytest.fixture
def server(transactional_db: None) -> Iterator[Server]:
    """With an address, so that no link warns that it works only on this computer."""
    address = "http://trash.example.org"
    with Server(TRASH_PUBLIC_URL=address, TRASH_ALLOWED_HOSTS="127.0.0.1") as running:
        yield running


def image_of(page: Any, *, stays: bool = False) -> Image.Image:
    page.wait_for_load_state("networkidle")
    image = Image.open(BytesIO(page.screenshot()))
    if not stays:
        page.goto("about:blank")
    return image


def save(name: str, *images: Image.Image) -> None:
    """Side by side, with round corners."""
    width = sum(image.width + GAP for image in images) - GAP
    sheet, left = Image.new("RGBA", (width, max(image.height for image in images))), 0
    for image in images:
        mask = Image.new("L", image.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), GAP, fill=255)
        sheet.paste(image, (left, 0), mask)
        left += image.width + GAP
    sheet.thumbnail((1300, 1000), Image.Resampling.LANCZOS)
    sheet.save(PICTURES / f"{name}.webp", quality=75, method=6)
    assert (PICTURES / f"{name}.webp").stat().st_size < 100_000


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


def test_playing(browse: Any) -> None:  # noqa: F811
    me = f.account("Maya", avatar="fox")

    def table(game: Game, size: tuple[int, int] = PHONE) -> Image.Image:
        return image_of(open_live(browse, game, me, size=size))

    save("table", table(staged(me, 1, in_a_chain)), table(staged(me, 0, in_a_chain), DESKTOP))
    save(
        "phones",
        image_of(browse("/", size=PHONE)),
        table(f.waiting(me, "easy")),
        table(staged(me, 1, can_steal, edition="bicycle")),
        table(staged(me, 2, lambda view: view.winner == 0)),
    )
    today = timezone.localdate()
    for day in (today - timedelta(days) for days in range(3)):
        me.puzzle_results.create(day=day, size=5, solved_on=day)
    for step, winner in ((1, 0), (2, 1), (3, 0)):
        played(me, step, winner)
    for deal in range(12):
        f.play(f.playing(me, "easy", deal=deal))
    paths = ("/daily/?size=10", "/ladder/?step=3", "/prizes/", "/u/Maya/")
    save("alone", *(image_of(browse(path, me, PHONE)) for path in paths))


def test_a_family(browse: Any) -> None:  # noqa: F811
    def phone(path: str, user: User) -> Image.Image:
        return image_of(browse(path, user, PHONE))

    me, grandma = f.account("Maya", avatar="fox"), f.account("Grandma", avatar="owl")
    sam = f.account("Uncle Sam", avatar="bear")
    mia, leo = f.child(me, "Mia", "rabbit"), f.child(me, "Leo", "lion")
    club = f.club(me, "The cousins")
    for person in (grandma, sam):
        f.member(club, person)
    for pair in ((mia, me), (mia, leo), (leo, me), (grandma, me), (me, sam), (me, grandma)):
        f.finished(*pair)
    child = f.chosen(mia)
    nana = f.relative(me, "Nana")
    card = browse(f"/household/grown-ups/{nana.pk}/", me, PHONE)
    f.client_of(nana)  # she has been here
    User.objects.update(date_joined=timezone.now() - timedelta(days=1))
    f.finished(mia, nana)
    save("family", phone("/household/", me), image_of(card), phone("/", child))

    for person in (grandma, sam):
        f.join_family(me, person)
    game = f.play(f.playing(me, mia, leo, nana, grandma, sam), lambda v: v.turns > 13 and v.held)
    screen = browse(f"/t/{game.code}/tv/", me, (1280, 720))
    game.seats.update(is_away=False)
    screen.locator("[name=here]").click()
    screen.locator(".seat").first.wait_for()
    save("television", image_of(screen))
    Game.objects.filter(pk=game.pk).delete()

    game = challenge(grandma, me.pk)
    save("friends", phone("/", me), phone(game.get_absolute_url(), me), phone("/people/", me))

    cup = start_cup(club.pk, me, 1, [me.pk, grandma.pk, sam.pk])
    play_out(last_round(club))
    podium = browse(f"/clubs/{club.pk}/cups/{cup.pk}/", me, PHONE)
    podium.locator(".podium").wait_for()
    save("club", image_of(podium), image_of(browse(f"/clubs/{club.pk}/", me, LAPTOP)))

    levels = []
    for level in ("counting", "ten-frames", "make-ten", "times-7"):
        game = f.playing_until(fits(7), mia, me)
        game.seats.filter(index=0).update(**way(level))
        levels.append(image_of(open_live(browse, game, mia, size=PHONE)))
    save("counting", *levels)


def practise(club: Club, pupils: list[User]) -> None:
    """Three are sure of their set, Ben takes 7 × 8 for 49, Eli misses a lot, and two are away."""
    chance, skills = Random(1), {"Ada": 1, "Cleo": 1, "Gus": 0.97, "Eli": 0.4}
    for pupil in pupils[:-2]:
        for number in [*range(1, 11)] * 3:
            tapped = number if chance.random() < skills.get(pupil.nickname, 0.8) else 0
            if (pupil.nickname, number) == ("Ben", 8):
                tapped = 7
            FirstTap.objects.create(
                user=pupil,
                club=club,
                version=0,
                level="counting",
                card_set=pupil.card_set,
                number=number,
                tapped=tapped or chance.randint(1, 10),
            )


def test_a_class(browse: Any) -> None:  # noqa: F811
    teacher = f.account("Ms Rivera", avatar="owl")
    club = f.club(teacher)

    def page(name: str, size: tuple[int, int] = LAPTOP) -> Any:
        return browse(f"/clubs/{club.pk}/{name}/", teacher, size)

    players = page("players")
    players.fill("#names", "\n".join(PUPILS))
    players.get_by_role("button", name="Add players").click()
    players.get_by_role("button", name="Add them").wait_for()
    save("class-list", image_of(players))

    pupils = add_pupils(club.pk, teacher, PUPILS)
    open_door(club.pk, teacher)
    club.refresh_from_db()
    save("door", image_of(page("board")), image_of(browse(f"/in/{club.door_code}/", size=PHONE)))

    for pupil in pupils:
        arrive(club.pk, pupil)
    later = timezone.now() + timedelta(hours=1)
    for number, game in enumerate(start_round(club.pk, teacher).tables.all()):
        for seat in game.seats.all():
            Presence.objects.create(game=game, user=seat.user, source="tablet", expires_at=later)
        game.seats.update(is_away=False)
        f.play(game, lambda view, turns=3 + number: view.turns >= turns)
    save("board", image_of(page("board")))


def test_a_station(browse: Any) -> None:  # noqa: F811
    teacher = f.account("Ms Rivera", avatar="owl")
    club = f.club(teacher)
    pupils = add_pupils(club.pk, teacher, PUPILS)
    for pupil, key in zip(pupils, cycle(("ten-frames", "times-7", "adding"))):
        pupil.card_set = key
        pupil.save(update_fields=["card_set"])
    practise(club, pupils)
    save("report", image_of(browse(f"/clubs/{club.pk}/report/", teacher, LAPTOP)))

    tablet = browse(f"/station/{open_station(club.pk, teacher, 1, 7).code}/", size=TABLET)
    tablet.get_by_role("button", name="Make this tablet a station").click()
    tablet.wait_for_url("**/station/")
    for name in ("Ada", "Ben"):
        tablet.get_by_label(name).check()
    faces = image_of(tablet, stays=True)
    tablet.get_by_role("button", name="Play", exact=True).click()
    tablet.wait_for_url("**/t/*/")
    game = Game.objects.get()
    f.play(game, lambda view: view.turns > 2 and view.turn == 1 and bool(placeable_number(view)))
    tablet.reload()
    table = image_of(tablet, stays=True)
    f.play(game)
    tablet.reload()
    tablet.get_by_role("button", name="Who is next?").click()
    tablet.locator("#called").wait_for()
    save("station", faces, table, image_of(tablet))


def test_owner(browse: Any, tmp_path: Path) -> None:  # noqa: F811
    with Site(tmp_path, TRASH_BACKUPS_KEPT="7").migrated().server() as server:
        page = browse(set_up_link(server), size=PHONE, at=server, timezone_id="Europe/Prague")
        page.get_by_label("Name").fill("Petra")
        page.get_by_label("Password", exact=True).fill(f.PASSWORD)
        questions = image_of(page, stays=True)
        page.get_by_role("button", name="Set up").click()
        page.get_by_role("link", name="Your site").click()
        page.get_by_label("The site’s name").fill("The Novaks")
        page.keyboard.press("Enter")
        page.get_by_text("Saved.").wait_for()
        page.get_by_label("Your password").fill(f.PASSWORD)
        page.get_by_role("button", name="Back up now").click()
        page.get_by_text("Backed up.").wait_for()
        page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
        page.goto("/admin/site/")
        save("owner", questions, image_of(page))
