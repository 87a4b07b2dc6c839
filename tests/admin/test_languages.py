"""Admin follows Django's own catalogues. What it links to and what it stores do not change."""

import re
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.utils import timezone

from games.clubs.services.membership import create_club
from games.tables.display import narration, viewer
from tests.admin.support import GAMES, GROUPS, USERS, confirm, listed, logged, page, report, select
from tests.results.support import ended
from tests.support.catalogue import speak_spanish
from tests.support.factories import account, client_of, guest, play, playing

# From Django's own catalogues.
SKIP_LINK = {"es": "Saltar al contenido principal", "fr": "Passer au contenu principal"}
FOR_THE_BROWSER = re.compile(
    r'\s(href|action|style|viewBox|width|height|x|y|value|data-[\w-]+)="([^"]*)"'
)


@pytest.fixture(params=SKIP_LINK)
def language(request):
    return request.param


def speaking(language, user):
    return client_of(user, headers={"Accept-Language": language})


def links_on(address, text):
    """Those to other pages of admin, with no more than one filter chosen in a list."""
    for href in re.findall(r'<a [^>]*href="([^"#]+)', text):
        link = unescape(href)
        if link.startswith("/admin/") and "_changelist_filters" not in link:
            yield link
        elif link.startswith("?") and "?" not in address:
            yield address + link


def numbers_and_links(text):
    """A set, since menus are sorted by their translated names."""
    found = FOR_THE_BROWSER.findall(re.sub(r'<input type="(hidden|submit)"[^>]*>', "", text))
    return {(name, value) for name, value in found if name == "href" or re.search(r"\d", value)}


def test_every_page_has_the_links_and_numbers_that_it_has_in_english(root):
    ann = account("Ann", pk=12345)  # large enough to be given a separator
    play(playing(ann, guest()), until=lambda view: view.turns == 3)
    ended(ann, account(), is_rated=True, pk=23456)
    create_club(ann, "Family")
    english, others = speaking("en", root), {code: speaking(code, root) for code in SKIP_LINK}
    confirm(english, "settle", report(ann))
    report(ann)

    seen, waiting = set(), {"/admin/"}
    while waiting:
        seen.add(address := waiting.pop())
        expected = numbers_and_links(english.get(address, follow=True).text)
        for language, other in others.items():
            response = other.get(address, follow=True)
            assert response.status_code == 200, address
            assert f'<html lang="{language}"' in response.text
            assert SKIP_LINK[language] in response.text
            assert numbers_and_links(response.text) == expected, (address, language)
        waiting |= set(links_on(address, response.text)) - seen
    assert {
        f"{USERS}12345/ban/",
        f"{GAMES}23456/void/",
        f"{GAMES}?player=12345",
        f"{GAMES}?date={timezone.localdate()}&kind=game",
        f"{GROUPS}add/",
        page(LogEntry.objects.get()),
    } <= seen


def test_a_day_that_the_filter_shows_can_be_sent_back(root, language):
    game, client = playing(account(), "easy"), speaking(language, root)
    day = timezone.localdate(game.created_at).isoformat()
    shown = client.get(GAMES, {"date": day}).text
    assert re.search(r'name="date" value="([^"]*)"', shown)[1] == day
    assert listed(client, GAMES, date=day) == [game]
    assert listed(client, GAMES, date="2001-02-03") == []


def test_the_log_is_english_in_every_language(root, language, settings, tmp_path):
    speak_spanish(settings, tmp_path, {"%(adjective)s Fox": "Zorro %(adjective)s"})
    ann, fox = account("Ann"), guest()
    fox.guest_name = "Brave Fox"
    fox.save()
    running, over, club = playing(account(), account()), ended(ann, fox), create_club(ann, "Oaks")
    group, complaint = Group.objects.create(name="Helpers"), report(ann)
    abort = Permission.objects.get(codename="abort_game")

    def log_after_acting_in(language):
        client = speaking(language, root)
        with transaction.atomic():
            confirm(client, "check", running)
            confirm(client, "hand-to-bot", running, seat=running.seats.first().pk)
            select(client, "abort", running, post="yes")
            confirm(client, "void", over)
            confirm(client, "ban", fox)
            confirm(client, "rename", complaint, name="Anna")
            confirm(client, "delete", club)
            client.post(page(ann), {"is_staff": "on", "groups": [group.pk]})
            client.post(page(group), {"name": "Referees", "permissions": [abort.pk]})
            client.post(f"{GROUPS}add/", {"name": "Scorers"})
            entries = logged()
            transaction.set_rollback(True)
        return entries

    entries = log_after_acting_in(language)
    assert entries == log_after_acting_in("en")
    assert len(entries) == 11
    assert ("Root", "Brave Fox", "Banned.") in entries
    assert ("Root", "Referees", '[{"changed": {"fields": ["Name", "Permissions"]}}]') in entries


def test_an_admins_language_never_reaches_an_english_players_table(db, language):
    ann = account()
    game = play(playing(ann, "sharp"), lambda view: view.turns == 3)

    def forget_words():
        for cached in (*vars(viewer).values(), *vars(narration).values()):
            getattr(cached, "cache_clear", dict)()

    def log():
        html = client_of(ann).get(game.get_absolute_url()).text
        return re.search(r'id="log".*?</ol>', html)[0]

    forget_words()
    in_english = log()
    forget_words()
    admin = speaking(language, account(is_staff=True, is_superuser=True))
    assert admin.get(f"{GAMES}{game.pk}/change/").status_code == 200
    assert log() == in_english
