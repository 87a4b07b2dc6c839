import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible


@pytest.mark.parametrize("has_scripts", [True, False])
@pytest.mark.parametrize(("size", "opener"), [(PHONE, "More"), (DESKTOP, "Language")])
def test_the_header_offers_the_languages_without_scrolling(browse, size, opener, has_scripts):
    page = browse("/rules/?from=home", size=size, java_script_enabled=has_scripts)
    spanish = page.get_by_role("button", name="Español")
    expect(spanish).not_to_be_in_viewport()
    page.get_by_role("button", name=opener).click()
    expect(spanish).to_be_in_viewport(ratio=1)
    spanish.click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert page.url.endswith("/rules/?from=home")


def test_the_lobbys_filters_outlast_a_change_of_language(browse):
    page = browse("/lobby/?length=hand")
    page.locator(".filters").get_by_label("Bicycle").check()
    page.wait_for_url("**/lobby/?edition=bicycle*")
    page.get_by_role("button", name="Language").click()
    assert_accessible(page)
    page.get_by_role("button", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator(".filters [name=edition]:checked")).to_have_value("bicycle")
