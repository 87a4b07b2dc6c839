"""What docs/development/library-insides.md lists. These fail when a library changes it.

Read the library's change, mend our side if it needs it, and then store the new digest.
"""

import hashlib
import inspect
import tomllib
from importlib.metadata import version
from pkgutil import resolve_name

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.servers import ROOT

CREATE_SUPERUSER = "django.contrib.auth.management.commands.createsuperuser"
SQLITE = "django.db.backends.sqlite3.base"
# The undocumented code that each of our modules overrides, or whose workings it depends on.
# Two digests are for two releases in constraints.txt.
DIGESTS = {
    "games/live/plain_consumer.py": {
        "channels.consumer:AsyncConsumer.__call__": "accfcd4d",
        "channels.consumer:AsyncConsumer.dispatch": "fedfaf27",
        "channels.consumer:get_handler_name": "1de2c3cb",
    },
    "trash_site/server/launcher.py": {
        "daphne.server:Server": "18956b83",
        "daphne.http_protocol:HTTPFactory": "d9980b45",
    },
    "trash_site/server/protocols.py": {
        "daphne.http_protocol:WebRequest": "653c43f1",
        "daphne.ws_protocol:WebSocketProtocol": "16d4f50a",
        "autobahn.websocket.protocol:WebSocketProtocol.dropConnection": "fd447068",
        "autobahn.websocket.protocol:WebSocketProtocol.onFrameBegin": "ae5e9a84 bd37c874",
        "autobahn.websocket.protocol:WebSocketProtocol.processData": "4d052d0a",
        "autobahn.websocket.protocol:WebSocketProtocol.sendCloseFrame": "a1313e6c",
        "autobahn.websocket.protocol:WebSocketProtocol.sendData": "0f7693f1",
        "autobahn.websocket.protocol:WebSocketProtocol.sendFrame": "6c85ea4d",
        "twisted.internet.abstract:FileDescriptor.write": "06b1e28e",
        "twisted.web.http:HTTPChannel.headerReceived": "c7341194",
        "twisted.web.http:HTTPChannel.lineReceived": "21989b25",
        "twisted.web.http:HTTPChannel.requestDone": "e4c2d39d",
        "twisted.web.http:Request.gotLength": "836ccc93",
        "twisted.web.http:Request.handleContentChunk": "5cfcabd9",
    },
    "trash_site/database/postgresql/base.py": {
        "django.db.backends.postgresql.base:DatabaseWrapper.get_new_connection": "cff60520",
        "django.db.backends.postgresql.base:DatabaseWrapper.pool": "8de62079",
    },
    "trash_site/database/sqlite_waits.py": {
        "django.db.backends.utils:CursorWrapper._execute_with_wrappers": "bdafc8b8",
        f"{SQLITE}:DatabaseWrapper._start_transaction_under_autocommit": "781791da",
    },
    "trash_site/database/upgrades.py": {
        "django.db.backends.sqlite3.schema:DatabaseSchemaEditor.__enter__": "6722c735",
        f"{SQLITE}:DatabaseWrapper.disable_constraint_checking": "42aab90a",
    },
    "trash_site/database/postgresql/watchdog.py": {
        "psycopg.connection:Connection.wait": "6b53426d",
    },
    "games/admin/lists.py": {
        "django.contrib.admin.views.main:ChangeList.get_ordering_field": "40c295ed",
    },
    "trash_site/management/commands/runserver.py": {
        "django.core.management.commands.runserver:Command.inner_run": "3ad551c1",
    },
    "games/accounts/management/commands/createsuperuser.py": {
        f"{CREATE_SUPERUSER}:Command.get_input_data": "4caf9fdb",
    },
}
USES = [(ours, *each) for ours, theirs in DIGESTS.items() for each in theirs.items()]
LIBRARIES = sorted({name.partition(".")[0] for _, name, _ in USES})


def digest_of(name):
    code = resolve_name(name)
    source = inspect.getsource(code.fget if isinstance(code, property) else code)
    return hashlib.sha256("".join(source.split()).encode()).hexdigest()[:8]


@pytest.mark.parametrize(("ours", "name", "digest"), USES, ids=[name for _, name, _ in USES])
def test_the_library_is_as_it_was(ours, name, digest):
    assert digest_of(name) in digest.split(), f"{name} has changed: check {ours} against it"


@pytest.mark.parametrize("library", LIBRARIES)
def test_an_install_gets_the_tested_feature_release_and_no_later_one(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["cluster"]
    wanted = [r for r in map(Requirement, lines) if r.name == library]
    (allowed,) = [r.specifier for r in wanted if not r.marker or r.marker.evaluate()]
    tested = Version(version(library))
    assert tested in allowed
    assert f"{tested.major}.{tested.minor + 1}" not in allowed


@pytest.mark.parametrize("ours", DIGESTS)
def test_the_docs_give_a_reason(ours):
    assert (ROOT / ours).is_file()
    assert f"`{ours}`" in (ROOT / "docs/development/library-insides.md").read_text("utf-8")
