"""A running game's seed and hidden cards, and other things that admin must keep to itself."""

import pytest
from django.contrib.contenttypes.models import ContentType

from games.clubs.services.membership import create_club
from games.models import Game, Seat
from tests.admin.support import CLUBS, GAMES, LOG, RESULTS, USERS, confirm, listed, page
from tests.support.factories import account, fresh, guest, play, playing, seed
from tests.support.forms import without_tokens


@pytest.fixture
def game(db):
    return play(playing(account("Ann"), guest()), until=lambda view: view.turns == 3)


def pages_about(client, game):
    addresses = [GAMES, *(page(game, n) for n in ("change", "history", "delete", "hand-to-bot"))]
    return [without_tokens(client.get(a).text) for a in addresses]


def test_pages_are_the_same_whatever_the_secrets_are(admin, game):
    before = pages_about(admin, game)
    state = game.read_state()
    other_cards = tuple(tuple(card and "KS" for card in row) for row in state.face_down)
    game.write_state(state._replace(seed=seed(99), stock=state.stock[::-1], face_down=other_cards))
    game.save()
    assert pages_about(admin, game) == before
    hidden = sum(layout.count(None) for layout in state.view.layouts)
    assert before[1].count('aria-label="face down"') == hidden


def test_a_failed_check_does_not_quote_the_seed(admin, game):
    Game.objects.update(seed_hash="0" * 64)
    shown = confirm(admin, "check", game).text + admin.get(LOG).text
    assert "does not hold" in shown
    assert seed(0)[:12] not in shown
    assert game.seed_hash[:12] not in shown


@pytest.mark.parametrize(
    ("address", "lookup"),
    [
        (GAMES, "snapshot__contains"),
        (GAMES, "snapshot__regex"),
        (GAMES, "snapshot"),
        (GAMES, "rematch__snapshot__gt"),
        (GAMES, "status__exact"),
        (GAMES, "_to_field"),
        (RESULTS, "game__snapshot__contains"),
        (USERS, "password__startswith"),
        (USERS, "email__startswith"),
        (USERS, "seats__game__snapshot__contains"),
        (CLUBS, "invitation__startswith"),
    ],
)
def test_only_the_filters_on_offer_are_answered(admin, address, lookup):
    assert admin.get(address, {lookup: "snapshot"}).status_code == 400


def test_search_and_ordering_never_touch_the_snapshot(admin, game):
    assert listed(admin, GAMES, q=seed(0)) == listed(admin, GAMES, q=seed(0)[:8]) == []
    for order in (*map(str, range(12)), "snapshot", "-1.2.3"):
        rows = admin.get(GAMES, {"o": order}).context["cl"].queryset
        assert {field.lstrip("-") for field in rows.query.order_by} <= {"created_at", "pk"}


def test_raw_state_cannot_be_edited_or_added(admin, game):
    assert admin.post(page(game), {"status": "finished", "snapshot": "{}"}).status_code == 403
    assert fresh(game).snapshot == game.snapshot
    for address in (GAMES, RESULTS, USERS, LOG):
        assert admin.get(f"{address}add/").status_code == 403


def test_an_id_does_not_lead_to_a_private_link(mod, game):
    kind = ContentType.objects.get_for_model(Game)
    assert mod.get(f"/admin/r/{kind.pk}/{game.pk}/").status_code == 404
    query = {"app_label": "games", "model_name": "seat", "field_name": "game"}
    assert mod.get("/admin/autocomplete/", query).status_code == 403
    assert game.code not in mod.get(page(game.host)).text


def test_a_typed_nickname_stays_at_its_table(admin, game):
    Seat.objects.filter(index=1).update(nickname="Little Tim")
    assert not any("Little Tim" in text for text in pages_about(admin, game))


def test_a_club_shows_its_members_but_not_its_link(admin):
    club = create_club(account("Ann"), "<b>Class 2</b>")
    text = admin.get(page(club)).text + admin.get(CLUBS).text
    assert "Ann" in text
    assert club.invitation not in text
    assert "<b>Class" not in text
