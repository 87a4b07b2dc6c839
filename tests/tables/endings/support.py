"""What the screens say about a game's ending, read as a person would."""

import re
from html import unescape

from django.test import Client

from tests.support import factories as f


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", re.sub("</?bdi[^>]*>", "", html))).split())


def page(user, path):
    reply = (f.client_of(user) if user else Client()).get(path)
    assert reply.status_code == 200, path
    return reply.text


def result_sheet(user, game):
    return re.search('<section id="result".*?</section>', page(user, f"/t/{game.code}/"), re.S)[0]


def headline(user, game):
    return words(re.search('id="headline">(.*?)</h2>', result_sheet(user, game))[1])


def places(game):
    return list(game.seats.values_list("place", flat=True))
