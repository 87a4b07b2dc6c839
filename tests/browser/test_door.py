"""Children come in by a class's door, in a real browser."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games.classes.services.logins import undo_pick
from games.models import Game
from games.rounds.services.leading import start_round
from tests.classes.tablets import School
from tests.load.tablet import Tablet
from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible, wait_for_worker
from tests.support.slow_link import SlowLink


def test_a_tablet_comes_in_by_the_door_and_passes_on_in_two_taps(browse):
    school = School()
    tablet = browse(school.link, size=PHONE)
    assert_accessible(tablet)
    tablet.get_by_role("button", name="Ada").click()
    expect(tablet.get_by_role("heading", name="Ada")).to_be_visible()
    assert_accessible(tablet)
    tablet.locator("#next-player").click()
    expect(tablet.get_by_role("heading", name="Tap your face")).to_be_visible()
    tablet.get_by_role("button", name="Bo").click()
    expect(tablet.get_by_role("heading", name="Bo")).to_be_visible()


def test_an_undo_that_comes_before_the_socket_still_leads_to_the_faces(browse):
    school = School()
    tablet = browse(None, size=PHONE)
    tablet.expects_errors = True
    tablet.route_web_socket("**/ws/**", lambda socket: None)

    def undo_first(route):
        undo_pick(school.club.pk, school.teacher, school.ada.pk)
        route.continue_()

    tablet.route("**/here/", undo_first)
    tablet.goto(school.link)
    with tablet.expect_request("**/here/"):
        tablet.get_by_role("button", name="Ada").click()
    expect(tablet.get_by_role("heading", name="Tap your face")).to_be_visible()


@pytest.fixture
def link(server):
    """Ask for it before `browse`, so that it outlasts the pages."""
    with SlowLink(server, round_trip=0) as running:
        yield running


def files_and_pages(requests):
    """Without sockets, and without the polls and repeats that depend on the machine's pace."""
    lines = [line.removesuffix(" HTTP/1.1") for line in requests]
    files = [line for line in lines if "/static/" in line]
    others = {line for line in lines if not re.search("/(static|ws|here|state)/", line)}
    return sorted([*files, *others])


def test_from_the_door_to_the_cards_is_thirty_requests_as_in_the_benchmark(link, browse, server):
    school = School()
    for _ in range(20):
        f.pupil(school.club)
    benchmark = Tablet(server)

    async def come_in():
        with closing(benchmark):
            faces = await benchmark.visit(school.link)
            await benchmark.submit(faces, "Tap your face", pupil=str(school.bo.pk))

    async def sit_down(path):
        with closing(benchmark):
            await benchmark.visit(path)

    tablet = browse(school.link, size=PHONE, at=link, service_workers="allow")
    tablet.get_by_role("button", name="Ada").click()
    expect(tablet.get_by_role("heading", name="Ada")).to_be_visible()
    tablet.wait_for_load_state("networkidle")
    with ThreadPoolExecutor(1) as thread:  # Playwright has this one's event loop
        thread.submit(asyncio.run, come_in()).result()
        start_round(school.club.pk, school.teacher)
        table = Game.objects.get().get_absolute_url()
        thread.submit(asyncio.run, sit_down(table)).result()
    tablet.wait_for_url(f"**{table}", wait_until="networkidle")
    wait_for_worker(tablet)

    # Only a Chromium with windows asks for the tab's icon.
    [icon] = [line for line in benchmark.requests if "favicon" in line]
    asked = [*(line for line in link.requests if "favicon" not in line), icon]
    assert files_and_pages(asked) == sorted(benchmark.requests)
    assert len(benchmark.requests) <= 30
