import re
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from django.utils.html import strip_tags

from games import rules
from games.models import Game, turn_log
from games.rules import Event, EventKind
from games.tables.display import describe, narration
from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer, Words
from games.tables.queries.table import Table, load_table
from games.tables.services import waiting_room
from tests.load.faults.witness import cards_after, cards_of
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def screen(game, user):
    return Screen.of(load_table(game.code), Viewer(user and user.pk, True, "http://test"))


def prompt(game, user):
    return re.sub("<.*?>", "", screen(game, user).pieces["prompt"])


def one_move(game):
    view = f.view_of(game)
    return f.play(game, lambda now: now != view)


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_the_buttons_are_the_legal_moves_and_every_update_carries_them(edition):
    people = f.account(), f.guest(), f.guest()
    game = f.playing(*people, edition=edition, length="short", spots=3)
    shown = {user: screen(game, user) for user in (*people, None)}
    while not game.is_over:
        game = one_move(game)
        for user, old in shown.items():
            shown[user] = screen(game, user)
            offered = re.findall('name="move" value="(.+?)"', shown[user].update_from(old))
            legal = rules.legal_moves(game.read_state()) if user == people[game.turn] else ()
            assert sorted(offered) == sorted(legal)


def test_a_move_sends_what_changed_and_a_gap_sends_everything():
    ann = f.account()
    game = f.playing(ann, "easy")
    dealt = screen(game, ann)
    update = screen(one_move(game), ann).update_from(dealt)
    assert 'id="held"' in update
    assert 'id="s1-1"' not in update
    assert (
        screen(one_move(game), ann)
        .update_from(dealt)
        .startswith('<div hx-swap-oob="morph" id="table"')
    )


@pytest.mark.parametrize("options", [{}, {"last_turn": True}, {"edition": "bicycle"}])
def test_pushes_keep_a_page_the_same_as_a_fresh_one_through_a_match_and_send_no_menu(options):
    ann = f.account()
    game = f.playing(ann, f.guest(), "easy", length="match", spots=3, turn_seconds=15, **options)
    old = screen(game, ann)
    page, seen = Page(old.update_from(None)), cards_after(old.update_from(None), {})
    while not (game := one_move(game)).is_over:
        new = screen(game, ann)
        update, fresh, old = new.update_from(old), Page(new.update_from(None)), new
        assert 'id="menu"' not in update
        page.receive(update)
        # The fault run reads pushes in its own way.
        assert (seen := cards_after(update, seen)) == cards_of(new.table.view)
        # A page keeps its older turns, which the stored log has let go.
        del page.root.find(".//*[@id='log']")[len(fresh.root.find(".//*[@id='log']")) :]
        assert page.outline() == fresh.outline()


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize("seat", [0, 1])
def test_someone_who_goes_or_comes_back_is_sent_in_pieces(seat, is_over):
    ann = f.account()
    game = f.playing_until(
        lambda view: view.winner is not None if is_over else view.turn, ann, f.guest()
    )
    for is_away in (True, False):
        old = screen(game, ann)
        game.seats.filter(index=seat).update(is_away=is_away)
        new, page = screen(game, ann), Page(old.update_from(None))
        assert 'id="table"' not in new.update_from(old)
        page.receive(new.update_from(old))
        assert page.outline() == Page(new.update_from(None)).outline()
        assert (">away<" in new.whole()) == (is_away and seat == 1 and not is_over)


def test_a_layout_that_shrinks_to_one_row_is_sent_in_a_new_frame():
    ann = f.account()
    game = f.playing(ann, f.guest(), length="match", spots=6)
    while f.view_of(game).hand == 1:
        old = screen(game, ann)
        game = one_move(game)
    assert "one-row" not in old.whole()
    assert "one-row" in screen(game, ann).update_from(old)


class Page:
    """Takes a push as htmx would."""

    def __init__(self, html):
        self.root = self._parse(html)

    def receive(self, html):
        for piece in self._parse(html):
            how, _, target = piece.attrib.pop("hx-swap-oob").partition(":#")
            parent = self.root.find(f".//*[@id='{target or piece.get('id')}']/..")
            old = parent.find(f"*[@id='{target or piece.get('id')}']")
            if how == "afterbegin":
                old[:0] = piece
            else:
                place = list(parent).index(old)
                parent[place : place + 1] = [piece] if how == "morph" else []
                piece.tail = old.tail

    def outline(self):
        return [
            (each.tag, each.attrib, (each.text or "").strip(), (each.tail or "").strip())
            for each in self.root.iter()
        ]

    @staticmethod
    def _parse(html):
        tree, parser = TreeBuilder(), HTMLParser()

        def start(tag, attributes):
            tree.start(tag, dict(attributes))
            if tag in ("br", "img", "input"):
                tree.end(tag)

        parser.handle_starttag, parser.handle_endtag = start, tree.end
        parser.handle_data = tree.data
        parser.feed(f"<body>{html}</body>")
        return tree.close()


def test_a_table_survives_the_trip_to_another_process():
    game = f.playing_until(lambda view: view.hand_end, f.account(), "easy", length="short")
    table = load_table(game.code)
    msgpack = pytest.importorskip("msgpack")
    assert Table.unpacked(msgpack.unpackb(msgpack.packb(table.packed()))) == table


def test_a_shared_device_faces_whoever_is_playing_or_played_last():
    parent = f.account()
    game = f.waiting(parent, "easy")
    waiting_room.add_extra(game.code, parent, "Mia")
    waiting_room.add_bot(game.code, parent, "easy")
    game, seen = f.start(game), []
    for turn in range(4):
        game = f.play(game, lambda view, turn=turn: view.turn == turn)
        seen.append(re.findall(r'id="seat(\d)"', screen(game, parent).whole()))
    assert ["".join(order) for order in seen] == ["1230", "1230", "1032", "1032"]


def test_counting_practice_never_names_the_spot():
    ann = f.account("Ann")
    game = f.playing_until(lambda v: f.is_mid_chain(v) and v.held == "7H", ann, "easy")
    assert prompt(game, ann) == "A 7! Tap spot 7."
    assert prompt(game, None) == "Ann’s turn"
    waiting_room.set_style(game.code, ann, game.seats.first().pk, "counting", auto_wild=False)
    assert prompt(game, ann) == "You have a 7. Where does it go?"


def test_the_prompt_says_why_a_card_cannot_be_used():
    ann = f.account()
    for wanted, words in (
        (lambda v: v.held == "QS", "The queen has no spot."),
        (lambda v: v.held == "4S" and v.layouts[0][3] == "4H", "Spot 4 is already filled."),
    ):
        game = f.playing_until(lambda v, wanted=wanted: v.turn == 0 and wanted(v), ann, "easy")
        assert prompt(game, ann) == f"{words} Tap the trash."


def test_a_turn_is_told_in_order_and_recapped_to_whoever_waited():
    kind, log = EventKind, ""
    for turn, events in [
        (0, [Event(kind.DREW, 0, "END")]),
        (0, [Event(kind.DISCARDED, 0, "END")]),
        (1, [Event(kind.DREW, 1, "STEAL")]),
        (1, [Event(kind.STOLE, 1, "8", 8, victim=0), Event(kind.DISCARDED, 1, "STEAL")]),
        (1, [Event(kind.PLACED, 1, "8", 8, "3")]),
        (1, [Event(kind.PLACED, 1, "3", 3, "END")]),
        (1, [Event(kind.DISCARDED, 1, "END")]),
        (2, [Event(kind.DREW, 2, "8")]),
        (2, [Event(kind.DISCARDED, 2, "8")]),
    ]:
        log = turn_log.append(log, turn, events)
    names = Words(("Ann", "Bolt", "Mia"), "en", you=0)
    assert [strip_tags(narration.say_turn(line, names)) for line in log.splitlines()] == [
        "You drew an End Turn, then trashed it.",
        "Bolt drew a Steal. Bolt stole an 8 from you. Bolt filled spots 8 and 3. "
        "Bolt trashed the End Turn.",
        "Mia drew an 8, then trashed it.",
    ]
    recap = strip_tags(narration.recap(log, names, 0, 3))
    assert recap == "Bolt stole an 8 from you. Bolt filled 8 and 3. Mia missed."


def test_a_name_in_a_sentence_stays_text_and_is_kept_from_translators():
    log = turn_log.append("", 0, [Event(EventKind.DREW, 0, "7H")])
    said = narration.say_turn(log, Words(("<b>%(card)s", "Mia"), "en"))
    assert said == '<bdi translate="no">&lt;b&gt;%(card)s</bdi> drew a 7.'


def test_estimates_grow_with_length_and_seats_and_shrink_with_speed():
    def minutes(people, bots=0, **options):
        return describe.minutes(Game(**options).options, people, bots)

    assert [minutes(2, length=length) for length in ("hand", "short", "match")] == [2, 7, 20]
    assert minutes(4, length="match") == 55
    fast, relaxed = (minutes(1, 3, length="match", speed=speed) for speed in ("fast", "relaxed"))
    assert fast < relaxed
