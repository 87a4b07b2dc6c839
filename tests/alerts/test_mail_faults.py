"""Whose fault a refused mail is, through a real SMTP server."""

import ssl
import sys
from datetime import UTC, datetime, timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.mail import EmailMessage

from games.models import Delivery
from games.tools.mail import Fault, send
from tests.alerts import support
from tests.alerts.stand_ins import Mailbox
from tests.alerts.test_mail import GRAN, ask, confirmed
from tests.support import factories as f
from tests.support.ports import free_port

pytestmark = pytest.mark.django_db


def send_one():
    return send(EmailMessage("Hello", "Hello", to=[GRAN]))


@pytest.mark.parametrize(
    ("step", "reply", "fault"),
    [
        ("RCPT", f"550 5.1.1 <{GRAN}>: Recipient address rejected: User unknown", Fault.ADDRESS),
        ("RCPT", "550 No such user here", Fault.ADDRESS),
        ("RCPT", "553 5.1.3 Not a valid address", Fault.ADDRESS),
        ("DATA", "550 5.1.1 No such mailbox", Fault.ADDRESS),
        ("MAIL", "553 Sender refused", Fault.SITE),
        ("MAIL", "530 5.7.0 Authentication required", Fault.SITE),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", Fault.SITE),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown", Fault.SITE),
        ("RCPT", "550 Relaying denied", Fault.SITE),
        ("RCPT", "550 5.4.5 Daily sending quota exceeded", Fault.SITE),
        ("DATA", "550 5.4.5 Daily sending quota exceeded", Fault.SITE),
        ("DATA", "554 Message rejected", Fault.SITE),
        ("RCPT", "450 4.2.0 Greylisted", Fault.PASSING),
        ("DATA", "451 Later", Fault.PASSING),
    ],
)
def test_a_reply_is_classed_and_logged_without_the_address(mailbox, caplog, step, reply, fault):
    mailbox.refusals[step] = reply
    assert send_one() == fault
    logged = [line.getMessage() for line in caplog.records if line.name.startswith("games")]
    assert [line.endswith(reply.replace(f"<{GRAN}>:", "[address]")) for line in logged] == [True]


@pytest.mark.parametrize(
    ("reply", "status", "words"),
    [("550 5.1.1 No", 422, "Check it."), ("550 5.4.5 No", 503, "not your address")],
)
def test_only_the_addresss_fault_is_put_to_its_owner(mailbox, reply, status, words):
    mailbox.refusals["RCPT"] = reply
    page = ask(f.guest())
    assert (page.status_code, words in page.text) == (status, True)


@pytest.mark.parametrize(
    ("reply", "mails"), [("451 Later", 1), ("550 5.4.5 Quota", 1), ("550 5.1.1 Never", 0)]
)
def test_an_alert_outlasts_any_fault_but_its_addresss(mailbox, reply, mails):
    support.waited_for(confirmed(mailbox, f.guest()))
    mailbox.refusals["RCPT"] = reply
    for days in range(8):
        support.send(days=days)
    mailbox.refusals.clear()
    support.send(days=8)
    assert (len(mailbox.mails), Delivery.objects.count()) == (mails, 0)


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (path := tmp_path / "localhost.pem").write_bytes(secret + signed.public_bytes(pem))
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="adds a root certificate as OpenSSL does")
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_tls_trusts_the_systems_roots_and_a_bad_login_is_the_sites_fault(
    settings, certificate, monkeypatch, caplog
):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"right", handled=False)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    options = {"tls_context": tls, "authenticator": check, "ready_timeout": 30}
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), **options)
    settings.EMAIL_BACKEND = "games.tools.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", controller.port
    settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER = True, "trash"
    settings.TRASH_MAIL_CONFIGURED = True
    settings.EMAIL_HOST_PASSWORD = "wrong"
    controller.start()
    try:
        assert (send_one(), "certificate verify failed" in caplog.text) == (Fault.SITE, True)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert (send_one(), "TRASH_EMAIL_FROM: 535" in caplog.text) == (Fault.SITE, True)
        settings.EMAIL_HOST_PASSWORD = "right"
        assert send_one() is None
    finally:
        controller.stop()
