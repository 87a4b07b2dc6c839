import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from games.accounts.models import PlayStyle, User

pytestmark = pytest.mark.django_db


@pytest.fixture
def html(client):
    response = client.get("/rules/")
    assert response.status_code == 200
    return response.text


def test_reading_the_rules_makes_no_guest(html):
    assert not User.objects.exists()


def test_the_rules_take_no_post(client):
    assert client.post("/rules/").status_code == 405


def test_every_section_that_is_linked_to_exists(html):
    linked = set(re.findall(r'href="(?:/rules/)?#([\w-]+)"', html))
    assert linked >= {"classic", "bicycle", "house-rules", "rulings", "tips", "questions"}
    assert linked <= set(re.findall(r' id="([\w-]+)"', html))


def test_every_picture_exists(html):
    pictures = re.findall(r'<img[^>]* src="/static/([^"#]+)', html)
    assert pictures
    assert [name for name in pictures if not finders.find(name)] == []


def test_the_special_cards_are_the_ones_seen_at_a_table(html):
    for name in ("WILD", "STEAL", "END", "JOKER"):
        assert f'class="card special {name}' in html


def test_every_way_to_play_is_explained(html):
    for label in PlayStyle.labels:
        assert f"<h3>{label}</h3>" in html


@pytest.mark.parametrize("rule", ["Queens wild", "No wilds", "A starting size", "Extended Play"])
def test_what_a_host_can_choose_is_explained(html, rule):
    assert re.search(rf"{rule}\s*</(dt|h3)>", html)


def test_it_says_which_games_are_never_rated(html):
    assert "a game with any of these is never rated" in html


def test_our_rulings_are_not_passed_off_as_the_publishers(html):
    assert "These answers are ours" in html
    assert "no tie to Bicycle or its publisher" in html


@pytest.mark.parametrize("route", ["learn", "play-now"])
def test_its_buttons_deal_a_visitor_a_hand(route):
    client = Client(enforce_csrf_checks=True)
    form = rf'<form method="post" action="{reverse(route)}">\s*<input [^>]*value="(\w+)"'
    token = re.search(form, client.get("/rules/").text)[1]
    response = client.post(reverse(route), {"csrfmiddlewaretoken": token})
    assert response.url.startswith("/t/")
