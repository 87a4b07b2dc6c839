"""Sending a page's forms as a browser without JavaScript would."""

import re
from html.parser import HTMLParser
from http.cookies import SimpleCookie

from django.test import Client


def without_tokens(html):
    """The values that differ each time that a page is drawn."""
    return re.sub(r'"(csrfmiddlewaretoken|form_key|page-key)" value="[^"]*"', "", html)


class _HiddenFields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.fields = {}, {}

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.fields = self.forms[attributes.get("action", "")] = {}
        elif attributes.get("type") == "hidden" and "name" in attributes:
            self.fields[attributes["name"]] = attributes["value"]


def form_on(client, page, action):
    """The hidden fields of the form that posts to `action`."""
    parser = _HiddenFields()
    parser.feed(client.get(page).text)
    return parser.forms[action]


def same_browser(client):
    """It has the cookies that `client` has now, and keeps what it is sent to itself."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = SimpleCookie({name: cookie.value for name, cookie in client.cookies.items()})
    return twin
