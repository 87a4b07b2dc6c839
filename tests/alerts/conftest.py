import pytest
from aiosmtpd.controller import Controller

from tests.alerts.stand_ins import Mailbox, PushService
from tests.support.ports import free_port
from tests.support.push_connection import PORT


@pytest.fixture
def service(monkeypatch):
    """Ask for it before a server, which learns its port from the environment."""
    running = PushService()
    monkeypatch.setenv(PORT, str(running.server_port))
    yield running
    running.close()


@pytest.fixture
def mailbox(settings):
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    controller.start()
    settings.TRASH_MAIL_CONFIGURED = True
    settings.EMAIL_BACKEND = "games.tools.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", controller.port
    yield controller.handler
    controller.stop()
