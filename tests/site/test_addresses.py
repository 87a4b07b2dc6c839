"""Every address comes from a named route."""

import re

from django.urls import get_resolver

from tests.support.sources import found_in, strings_in

ADDRESS = re.compile(
    r'(?<![\w-])(?:href|src|(?:form)?action|hx-get|hx-post|data-socket-url)="([^"]*)"'
)
TEMPLATE_TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.S)


def unnamed_routes(resolver):
    for entry in resolver.url_patterns:
        if not hasattr(entry, "url_patterns"):
            yield from [] if entry.name else [str(entry.pattern)]
        elif entry.app_name != "admin":
            yield from unnamed_routes(entry)


def glued_in_template(template):
    """Outside its template tags, an address of ours has no path and no query."""
    addresses = ADDRESS.findall(TEMPLATE_TAG.sub("…", template))
    return [each for each in addresses if re.search("[/?]", each) and "https://" not in each]


def glued_in_script(script):
    path = re.compile(r"(^|\})/[a-z]|(^|\})[a-z-]+/(\?|$)")
    return [text for text in strings_in(script) if path.search(text)]


def test_every_route_has_a_name():
    assert list(unnamed_routes(get_resolver())) == []


def test_no_template_glues_an_address():
    assert found_in("templates/**/*.html", glued_in_template) == []


def test_no_script_glues_an_address():
    assert found_in("games/static/**/*.js", glued_in_script) == []


def test_the_checks_tell_a_glued_address_from_a_named_one():
    template = """<a href="{% url "rules" %}#wilds"><img src="{% static 'games/a.svg' %}">
      <form action="{{ url }}join/" hx-get="/lobby/"><a href="{{ url }}?page=2">"""
    assert glued_in_template(template) == ["…join/", "/lobby/", "…?page=2"]
    script = 'import "./dom.js"; get(`${url}state/?revision=1`, "/lobby/", "text/html")'
    assert glued_in_script(script) == ["${url}state/?revision=1", "/lobby/"]
