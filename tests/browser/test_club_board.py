from playwright.sync_api import expect

from tests.support import factories as f


def test_the_board_takes_a_screen_to_its_table_once_pauses_it_and_ends_the_round(browse):
    teacher = f.account()
    club = f.club(teacher)
    f.pupil(club, "Bo", is_here=True)
    tablet = browse("/rules/", f.pupil(club, "Ada"))
    board = browse(f"/clubs/{club.pk}/board/", teacher)
    board.get_by_text("2 of 2 here").wait_for()
    board.get_by_role("button", name="Start a round").click()
    tablet.wait_for_url("**/t/*/")
    tablet.wait_for_function("() => sessionStorage.getItem('followed')")
    tablet.goto("/rules/")
    board.get_by_role("button", name="Eyes on me").click()
    tablet.locator("#follow-cover").wait_for()
    assert tablet.url.endswith("/rules/")
    board.get_by_role("button", name="End the round").click()
    f.pupil(club, "Cy", is_here=True)
    board.get_by_role("button", name="Add latecomers").wait_for()
    board.get_by_role("button", name="End it now").click()
    board.get_by_text("The last round").wait_for()
    expect(tablet.locator("#follow-cover")).to_be_hidden(timeout=30_000)
