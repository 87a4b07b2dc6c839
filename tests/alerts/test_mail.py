"""Alerts by mail, through a real SMTP server."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.alerts.services import destinations, outbox
from games.models import Destination
from games.tables.services import challenges
from games.tools import limits
from tests.alerts.support import path_of, send, waited_for
from tests.support import factories as f
from tests.support.ports import free_port

pytestmark = pytest.mark.django_db

GRAN = "gran@example.org"


def ask(user, address=GRAN):
    return f.client_of(user).post("/alerts/mail/", {"email": address})


def links_in(mail):
    return re.findall(r"https?://\S+", mail.get_content())


def confirmed(mailbox, user, address=GRAN):
    ask(user, address)
    Client().post(path_of(links_in(mailbox.mails.pop())[0]))
    return user


def test_a_guest_is_mailed_only_after_confirming_and_stops_with_one_click(mailbox):
    gran, elsewhere = f.guest(), Client()
    game = waited_for(gran)
    ask(gran, f" {GRAN} ")
    [link] = links_in(mailbox.mails.pop())
    assert GRAN in elsewhere.get(path_of(link)).text
    send()
    assert mailbox.mails == []

    elsewhere.post(path_of(link))
    assert not elsewhere.session.keys()
    send()
    send(days=1)
    [mail] = mailbox.mails
    table, stop = links_in(mail)
    assert (mail["To"], mail["Subject"]) == (GRAN, "It is your turn at Trash")
    assert table.startswith(f"http://testserver/t/{game.code}/")
    assert mail["List-Unsubscribe"].strip() == f"<{stop}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    Client(enforce_csrf_checks=True).post(path_of(stop), {"List-Unsubscribe": "One-Click"})
    assert elsewhere.post(path_of(link)).status_code == 410
    waited_for(gran)
    send()
    assert len(mailbox.mails) == 1


def test_an_accounts_own_address_is_not_taken_as_confirmed(mailbox):
    waited_for(f.account(email=GRAN))
    send()
    assert mailbox.mails == []


def test_links_lead_to_the_public_address(mailbox, settings):
    gran = confirmed(mailbox, f.guest())
    settings.TRASH_LINK_ORIGIN = "https://trash.example.org"
    waited_for(gran)
    send()
    assert {link.split("/")[2] for link in links_in(mailbox.mails[0])} == {"trash.example.org"}


def test_a_link_confirms_only_the_address_that_it_was_sent_to(mailbox):
    gran = confirmed(mailbox, f.guest())
    ask(gran, "own@example.org")
    ask(gran, "stranger@example.org")
    own, strangers = (path_of(links_in(mail)[0]) for mail in mailbox.mails)
    assert Client().post(own).status_code == 410
    assert Client().post(strangers.replace("confirm", "stop")).status_code == 410
    assert Destination.objects.get(is_confirmed=True).address == GRAN
    Client().post(strangers)
    assert Destination.objects.get().address == "stranger@example.org"


def test_an_address_that_is_never_confirmed_is_forgotten(mailbox):
    ask(f.guest())
    Destination.objects.update(created_at=timezone.now() - timedelta(days=4))
    assert Client().post(path_of(links_in(mailbox.mails[0])[0])).status_code == 410
    outbox.clear_away(timezone.now())
    assert not Destination.objects.exists()


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "gran",
        "a@b.org\nBcc: c@d.org",
        "a@b.org, c@d.org",
        '"a\x01"@b.org',
        "a" * 250 + "@b.org",
    ],
)
def test_what_is_no_address_gets_a_message(mailbox, typed):
    reply = ask(f.guest(), typed)
    assert (reply.status_code, mailbox.mails) == (422, [])
    assert "does not look like an email address" in reply.text


def test_strangers_cannot_be_pestered(mailbox, settings, monkeypatch):
    monkeypatch.setattr(limits.Limit, "_key", lambda limit, who: f"{limit.name}:{who}")
    settings.TRASH_LIMIT_SCALE = 0.2
    one = f.guest()
    assert [ask(one, f"{name}@example.org").status_code for name in "ab"] == [302, 429]
    assert ask(f.guest(), "A+again@example.org").status_code == 429
    replies = [ask(f.guest(), f"{name}@example.org").status_code for name in "cdefg"]
    assert (replies, len(mailbox.mails)) == ([302] * 4 + [429], 5)


def test_a_mail_server_that_is_down_is_owned_up_to(mailbox, settings):
    settings.EMAIL_PORT = free_port()
    assert (ask(f.guest()).status_code, Destination.objects.count()) == (503, 0)


@pytest.mark.parametrize("name", ["Zoë <b>&", "=?utf-8?b?SGk=?=", "A\nBcc: x@y.org"])
def test_a_name_stays_text(mailbox, name):
    ann, gran = f.guest(), confirmed(mailbox, f.guest())
    f.finished(ann, gran)
    challenges.challenge(ann, gran.pk)
    User.objects.filter(pk=ann.pk).update(nickname=name)
    send(minutes=2)
    [mail] = mailbox.mails
    assert mail["Subject"].strip() == f"{' '.join(name.split())} challenges you to a game of Trash"
    assert name.split()[0] in mail.get_content()


def test_a_site_without_mail_offers_none():
    gran = f.guest()
    assert 'name="email"' not in f.client_of(gran).get("/alerts/").text
    assert ask(gran).status_code == 409


def test_a_guests_address_moves_to_an_account_that_has_none(mailbox):
    account = f.account()
    for address in (GRAN, "later@example.org"):
        destinations.move_to_account(confirmed(mailbox, f.guest(), address), account)
    assert list(Destination.objects.values_list("user", "address")) == [(account.pk, GRAN)]
