"""An owner with only a browser."""

import re
from html import unescape
from html.parser import HTMLParser

from tests.site.support import Visitor
from tests.support.servers import wait_until

PASSWORD = "correct horse battery"
PAGE = "/admin/site/"


class _Settings(HTMLParser):
    """What a browser would send of the settings, untouched."""

    def __init__(self):
        super().__init__()
        self.fields, self.is_inside = {}, False

    def handle_endtag(self, tag):
        self.is_inside &= tag != "form"

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self.is_inside = has.get("action") == PAGE
        elif self.is_inside and tag == "option" and "selected" in has:
            self.fields["time_zone"] = has["value"]
        elif self.is_inside and tag == "input" and "disabled" not in has:
            is_a_tick = has["type"] in ("radio", "checkbox")
            if has["type"] != "submit" and (not is_a_tick or "checked" in has):
                self.fields[has["name"]] = has.get("value", "on" if is_a_tick else "")


def settings_form(client, **changes):
    """None unticks a box."""
    parser = _Settings()
    parser.feed(client.get(PAGE).text)
    return {name: value for name, value in (parser.fields | changes).items() if value is not None}


def save(client, **changes):
    return client.post(PAGE, settings_form(client, **changes))


def said(reply):
    """With single spaces and no tags."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def set_up_link(server):
    return wait_until(lambda: re.findall(r"/set-up/\w+/", server.output()))[-1]


def set_up(server, **answers):
    owner = Visitor(server)
    reply = owner.post(set_up_link(server), {"username": "Petra", "password": PASSWORD, **answers})
    assert reply.status == 302, reply.text
    return owner


def confirm(owner, address, **fields):
    return owner.post(f"{PAGE}{address}/", {"current_password": PASSWORD, **fields})


def back_up(owner):
    """The new one's name."""
    reply = confirm(owner, "back-up")
    assert reply.status == 302, said(reply)
    return re.search(r"backups/(trash-[^/]+)/download/", owner.get(PAGE).text)[1]


def upload(visitor, link, content, **headers):
    visitor.get(link)
    token = visitor.cookies["csrftoken"].value
    body = b"".join(
        [
            b'--cut\r\nContent-Disposition: form-data; name="csrfmiddlewaretoken"\r\n\r\n',
            token.encode(),
            b'\r\n--cut\r\nContent-Disposition: form-data; name="backup"; filename="b"\r\n\r\n',
            content,
            b"\r\n--cut--\r\n",
        ]
    )
    kind = "multipart/form-data; boundary=cut"
    return visitor.request("POST", f"{link}backup/", body, Content_Type=kind, **headers)


def wait_for_restart(server):
    wait_until(lambda: server.output().count("Trash is at") == 2, 90)
    server.wait_until_healthy()
