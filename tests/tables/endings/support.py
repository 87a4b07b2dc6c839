"""What the screens say about a game's ending, read as a person would."""

import re
from html import unescape

from django.test import Client

from tests.support import factories as f


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", re.sub("</?bdi[^>]*>", "", html))).split())


def client_for(user):
    return f.client_of(user) if user else Client()


def text_at(client, path):
    reply = client.get(path)
    assert reply.status_code == 200, path
    return reply.text


def page(user, path):
    return text_at(client_for(user), path)


def result_sheet(user, game):
    return sheet_in(page(user, f"/t/{game.code}/"))


def sheet_in(html):
    return re.search('<section id="result".*?</section>', html, re.S)[0]


def headline(user, game):
    return headline_in(result_sheet(user, game))


def headline_in(sheet):
    return words(re.search('id="headline">(.*?)</h2>', sheet)[1])


def places(game):
    return list(game.seats.values_list("place", flat=True))
