import json

import pytest
from django.test import Client

from tests.support import factories as f

pytestmark = pytest.mark.django_db

ADDRESS = "/service-worker.js"


def site_in(reply):
    return json.loads(reply.text.partition("\n")[0].removeprefix("const SITE = ").rstrip(";"))


def test_it_is_the_same_for_everyone_and_never_cached():
    parent = f.account()
    clients = Client(), f.client_of(parent), f.client_of(f.child(parent))
    replies = [client.get(ADDRESS) for client in clients]
    assert len({reply.text for reply in replies}) == 1
    assert replies[0]["Content-Type"].startswith("text/javascript")
    assert "no-store" in replies[0]["Cache-Control"]


def test_the_offline_page_is_in_the_readers_language(client):
    site = site_in(client.get(ADDRESS, headers={"Accept-Language": "fr"}))
    assert '<html lang="fr">' in site["page"]
    assert site["cache"].startswith("offline/fr/")
