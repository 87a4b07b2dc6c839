"""Playing a puzzle's page as a browser without scripts does."""

import re
from datetime import date
from html import unescape

from games.puzzles.deals import SIZES, puzzles_of
from games.puzzles.sitting import written

DAY = date(2026, 3, 14)


def puzzle_of(size, day=DAY):
    return puzzles_of(day)[SIZES.index(size)]


def text_of(reply, element):
    inside = re.search(rf'<(\w+)\s+id="{element}"[^>]*>(.*?)</\1>', reply.text, re.DOTALL)[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", inside)).split())


def offered(reply):
    return [int(spot) for spot in re.findall(r'name="move" value="place (\d+)"', reply.text)]


def marked(reply, mark):
    spots = re.findall(r'id="s0-(\d+)"[^>]*class="([^"]*)"', reply.text)
    return [int(spot) for spot, classes in spots if mark in classes.split()]


def carried(reply):
    form = re.search('<form id="moves".*?</form>', reply.text, re.DOTALL)[0]
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form))


def link(page, words):
    links = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    return unescape(next(address for address, inside in links if words in inside))


def press(client, reply, **button):
    action = re.search('<form id="moves"[^>]*action="([^"]*)"', reply.text)[1]
    return client.post(action, carried(reply) | button, follow=True)


def tap(client, reply, *spots):
    for spot in spots:
        reply = press(client, reply, move=f"place {spot}")
    return reply


def solve(client, size=5, day=DAY, **fields):
    """With the last move alone."""
    *before, last = puzzle_of(size, day).solution
    form = {"size": size, "moves": written(before), "move": f"place {last}", **fields}
    return client.post(f"/daily/{day}/", form, follow=True)
