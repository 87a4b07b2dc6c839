import email
import email.policy
import re

import pytest
from aiosmtpd.controller import Controller
from django.test import Client, override_settings

from games.people.services import accounts, moderation, password_reset
from games.tools.errors import Refused
from tests.people.helpers import NEW_PASSWORD, log_in, logged_in_id
from tests.support.catalogue import speak_spanish
from tests.support.factories import account, guest
from tests.support.forms import form_on
from tests.support.ports import free_port

pytestmark = pytest.mark.django_db

MUM = "mum@example.org"


class Mailbox:
    def __init__(self):
        self.mails = []
        self.reply = "250 OK"
        self.refuses = None

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return "530 Log in first" if self.refuses == "sender" else "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return f"554 No relaying to {address}" if self.refuses == "recipient" else "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.reply


@pytest.fixture
def mail_port(settings):
    settings.TRASH_MAIL_CONFIGURED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return settings.EMAIL_PORT


@pytest.fixture
def mailbox(mail_port):
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=mail_port, ready_timeout=30)
    controller.start()
    yield controller.handler
    controller.stop()


def ask(address, **options):
    return Client().post("/accounts/reset/", {"email": address}, **options)


def links_in(mail):
    return dict(re.findall(r"(.+):\r?\nhttp://testserver(\S+)", mail.get_content()))


def test_a_mailed_link_sets_a_new_password_once(client, mailbox):
    zoe = account("Zoë O'Neil", email=MUM)
    ask(" Mum@Example.org ")
    [mail] = mailbox.mails
    link = links_in(mail)["Zoë O'Neil"]
    assert mail["To"] == MUM
    assert Client().get(link).status_code == 200
    assert "a bit short" in client.post(link, {"password": "short"}).text
    assert client.post(link, {"password": NEW_PASSWORD}).url == "/"
    assert logged_in_id(client) == zoe.pk
    assert Client().post(link, {"password": "another good one"}).status_code == 410
    assert log_in(Client(), zoe.username, NEW_PASSWORD).status_code == 302


def test_a_parent_gets_one_mail_with_a_link_for_each_child(mailbox):
    account("Ada", email=MUM), account("Ben", email=MUM.upper())
    account("Banned", email=MUM, is_active=False)
    ask(MUM)
    [mail] = mailbox.mails
    links = links_in(mail)
    assert list(links) == ["Ada", "Ben"]
    Client().post(links["Ben"], {"password": NEW_PASSWORD})
    assert log_in(Client(), "Ben", NEW_PASSWORD).status_code == 302
    assert Client().get(links["Ada"]).status_code == 200


def test_the_mail_is_in_the_language_of_whoever_asked(mailbox, settings, tmp_path):
    words = {"Choose a new password for Trash": "Tu contraseña", "Hello!": "¡Hola!"}
    speak_spanish(settings, tmp_path, words)
    account("Ada", email=MUM)
    ask(MUM, headers={"Accept-Language": "es"})
    ask(MUM)
    openings = [(mail["Subject"], mail.get_content().splitlines()[0]) for mail in mailbox.mails]
    assert openings == [tuple(words.values()), tuple(words)]
    assert Client().get(links_in(mailbox.mails[0])["Ada"]).status_code == 200


def test_links_use_the_sites_public_address(mailbox, settings):
    settings.TRASH_PUBLIC_URL = "https://trash.example.org"
    account(email=MUM)
    ask(MUM)
    assert "https://trash.example.org/accounts/reset/" in mailbox.mails[0].get_content()


def test_replies_do_not_tell_who_has_an_account(mailbox):
    account(email=MUM)
    known, unknown = (
        [(reply.status_code, reply.get("Location")) for reply in map(ask, [address] * 6)]
        for address in (MUM, "nobody@example.org")
    )
    assert known == unknown == [(302, "/accounts/reset/sent/")] * 5 + [(429, None)]
    assert [mail["To"] for mail in mailbox.mails] == [MUM] * 5 + ["nobody@example.org"] * 5
    assert "No account has this address" in mailbox.mails[-1].get_content()
    assert "http" not in mailbox.mails[-1].get_content()


@pytest.mark.parametrize("address", [MUM, "nobody@example.org"])
def test_a_mail_that_is_turned_down_at_the_end_is_admitted_to_everyone(mailbox, caplog, address):
    account(email=MUM)
    mailbox.reply = "554 No"
    response = ask(address)
    assert (response.status_code, "cannot send email just now" in response.text) == (503, True)
    assert "554 No" in caplog.text


@pytest.mark.parametrize("address", [MUM, "nobody@example.org"])
def test_a_mail_server_that_is_down_is_admitted_to_everyone(mail_port, address):
    account(email=MUM)
    response = ask(address)
    assert response.status_code == 503
    assert "cannot send email just now" in response.text
    assert f'value="{address}"' in response.text


@pytest.mark.parametrize("address", [MUM, "nobody@example.org"])
@pytest.mark.parametrize("refused", ["sender", "recipient"])
def test_a_mail_server_that_refuses_is_admitted_to_everyone(mailbox, caplog, refused, address):
    account(email=MUM)
    mailbox.refuses = refused
    assert "cannot send email just now" in ask(address).text
    assert ("Mail fails" in caplog.text, address in caplog.text) == (True, False)


def test_a_mail_password_that_smtp_cannot_carry_is_no_server_error(mail_port, settings, caplog):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "trash", "pässword"
    options = {"port": mail_port, "ready_timeout": 30, "auth_require_tls": False}
    controller = Controller(Mailbox(), hostname="127.0.0.1", **options)
    controller.start()
    try:
        assert ask(MUM).status_code == 503
    finally:
        controller.stop()
    assert ("must be ASCII" in caplog.text, "ssword" in caplog.text.replace("password", "")) == (
        True,
        False,
    )


def test_a_double_tap_sends_one_mail(mailbox, client):
    account(email=MUM)
    fields = form_on(client, "/accounts/reset/", "/accounts/reset/") | {"email": MUM}
    for _ in range(2):
        assert client.post("/accounts/reset/", fields).status_code == 302
    assert len(mailbox.mails) == 1


def test_without_mail_the_page_says_so(client, settings):
    settings.TRASH_MAIL_CONFIGURED = False
    assert "not set up to send email" in client.get("/accounts/reset/").text


def test_an_admins_link_needs_no_email_and_lifts_a_lockout(client):
    ada = account("Ada")
    for _ in range(8):
        log_in(client, "Ada", "wrong guess")
    client.post(moderation.reset_link_path(ada), {"password": NEW_PASSWORD})
    assert log_in(Client(), "Ada", NEW_PASSWORD).status_code == 302


def test_a_link_dies_with_age_a_new_email_or_a_ban(client, settings):
    old, moved, banned = account(), account(email=MUM), account()
    assert settings.PASSWORD_RESET_TIMEOUT <= 24 * 60 * 60
    with override_settings(PASSWORD_RESET_TIMEOUT=-1):
        assert client.get(moderation.reset_link_path(old)).status_code == 410
    links = [moderation.reset_link_path(user) for user in (moved, banned)]
    accounts.change_email(moved, "dad@example.org")
    moderation.ban(banned)
    links += [f"/accounts/reset/{old.pk}/nonsense/", f"/accounts/reset/{'9' * 18}/a-b/"]
    assert {client.get(link).status_code for link in links} == {410}


def test_of_two_who_opened_one_link_only_the_first_sets_a_password():
    ada = account()
    token = password_reset.link_path(ada).split("/")[-2]
    first, second = (password_reset.user_of_link(ada.pk, token) for _ in range(2))
    password_reset.reset_password(first, token, NEW_PASSWORD)
    with pytest.raises(Refused, match="already been used"):
        password_reset.reset_password(second, token, "another good one")


def test_a_guest_gets_no_link():
    with pytest.raises(Refused, match="no password"):
        moderation.reset_link_path(guest())
