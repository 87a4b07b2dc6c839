"""A link or QR code that no other device could follow says so, and a reachable one does not."""

import pytest
from django.urls import reverse

from games.classes.services import logins, roster
from games.people.services import devices
from games.site.tags import leads_only_here
from tests.support import factories as f

WORDS = "This works only on this computer"
NETWORK = "http://192.168.1.20:8000"


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "[::1]:80", "0.0.0.0"])
def test_this_computers_names(host):
    assert leads_only_here(f"http://{host}/t/")


@pytest.mark.parametrize("link", [NETWORK, "https://localhost.example.org/", ""])
def test_other_names(link):
    assert not leads_only_here(link)


def test_every_page_with_a_link_for_another_device(db, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    teacher = f.account()
    club, child = f.club(teacher), f.child(teacher, "Mia")
    roster.add_pupils(club.pk, teacher, ["Ada"])
    logins.open_door(club.pk, teacher)
    devices.make_code(child)
    pages = [f.waiting(teacher).get_absolute_url(), reverse("child-device", args=[child.pk])]
    pages += [reverse(name, args=[club.pk]) for name in ("club-about", "club-board", "club-cards")]
    client = f.client_of(teacher)

    def shown():
        return {page: client.get(page, HTTP_HOST="127.0.0.1:8000").text for page in pages}

    assert [page for page, text in shown().items() if WORDS not in text] == []
    settings.TRASH_LINK_ORIGIN = NETWORK  # as `serve --lan` sets it
    assert [page for page, text in shown().items() if WORDS in text or NETWORK not in text] == []
