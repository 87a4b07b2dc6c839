"""Two children share a tablet, in a real browser."""

from playwright.sync_api import expect

from games.classes.services.logins import undo_pick
from tests.classes.tablets import School
from tests.support.browser import PHONE, assert_accessible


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
