"""One table, with a language for each socket."""

import re

import pytest

from games import rules
from games.accounts.models import User
from tests.support import factories as f
from tests.support.sockets import TableSocket, play_on

SPANISH, FRENCH = {"Accept-Language": "es-MX,es;q=0.9"}, {"Accept-Language": "fr-CA"}
FOR_PROGRAMS = re.compile(r'\b(?:data-[\w-]+|name="move" value|action|href|id)="[^"]*"')


@pytest.fixture
def game(transactional_db):
    child, grandma = f.guest(), f.account("Abuela")
    User.objects.filter(pk=child.pk).update(guest_name="Curious Otter")
    return f.playing(child, grandma)


def people(game):
    return [seat.user for seat in game.seats.all()]


def test_each_socket_hears_a_whole_game_in_its_own_language(server, game):
    child, grandma = people(game)
    with (
        TableSocket(server, game.code, child) as english,
        TableSocket(server, game.code, grandma, headers=SPANISH) as spanish,
        TableSocket(server, game.code, headers=FRENCH) as french,
        TableSocket(server, game.code, headers=SPANISH) as spanish_watcher,
    ):
        sockets = (english, spanish, french, spanish_watcher)
        play_on(sockets)
    heard = ["".join(socket.heard) for socket in sockets]
    signs = [
        ("Curious Otter", " drew "),
        ("Nutria Curiosa", " sacó "),
        ("Loutre Curieuse", " a pioché "),
    ]
    found = [[[word in text for word in words] for words in signs] for text in heard]
    assert found == [[[own == n] * 2 for n in range(3)] for own in (0, 1, 2, 1)]
    assert FOR_PROGRAMS.findall(heard[2]) == FOR_PROGRAMS.findall(heard[3])


def test_a_saved_choice_beats_the_browser_and_nonsense_is_passed_over(server, game):
    for saved, name in (("fr", "Loutre"), ("xx", "Nutria"), ("../es", "Nutria")):
        headers = SPANISH | {"Cookie": f"django_language={saved}"}
        with TableSocket(server, game.code, headers=headers) as watcher:
            assert name in watcher.heard[0]


def test_refusals_and_reactions_come_in_the_readers_language(server, game):
    child, grandma = people(game)
    with (
        TableSocket(server, game.code, child, headers=FRENCH) as french,
        TableSocket(server, game.code, grandma, headers=SPANISH) as spanish,
    ):
        spanish.send(move="draw", version="0")
        assert "Nutria Curiosa" in spanish.read_to('id="notice"')
        french.send(move="discard", version="0")
        assert "Pioche" in french.read_to('id="notice"')
        french.send(react="wave")
        assert "Loutre Curieuse" in french.read_to("wave.svg")
        assert "¡Hola!" in spanish.read_to("#reactions")


def test_a_record_is_the_same_in_every_language(client, game):
    f.play(game)
    address = f"/t/{game.code}/record.json"
    record = client.get(address, headers=SPANISH).json()
    assert record == client.get(address).json()
    assert record["players"] == ["Curious Otter", "Abuela"]
    assert rules.check_record(record).view.winner is not None
