import re
import socket
import ssl
import subprocess
import sys
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from tests.owner.support import PASSWORD, said, set_up_link, upload
from tests.site.support import Site, Visitor, dealt_game, query_file
from tests.support.ports import free_port
from tests.support.servers import ROOT, wait_until
from tests.support.services import Service, program
from tests.support.sockets import play_on
from trash_site.server.proxies import as_the_client_sent

ONE_GUEST_AN_ADDRESS = {"TRASH_LIMIT_SCALE": "0.004"}
ONLINE = (ROOT / "docs/running/going-online.md").read_text("utf-8")


class Nginx(Service):
    """The documented configuration, with only its name, ports and paths changed."""

    def __init__(self, upstream_port):
        super().__init__()
        self.upstream_port, self.plain_port = upstream_port, free_port()
        self.url = f"https://localhost:{self.port}"

    def create(self):
        request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
        files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        command = [program("openssl"), *request.split(), *files.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        page = (ROOT / "docs/running/public-site.md").read_text()
        (text,) = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
        for documented, ours in {
            "/etc/letsencrypt/live/trash.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "trash.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
        }.items():
            assert documented in text
            text = text.replace(documented, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        process = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (self.folder / "conf").write_text(f"{process} http {{ access_log off; {scratch}\n{text}}}")

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Caddy(Service):
    """The documented text, on loopback. It signs its own certificate, and asks nobody."""

    def __init__(self, upstream_port):
        super().__init__()
        self.upstream_port = upstream_port
        self.url = f"https://localhost:{self.port}"

    def create(self):
        (text,) = re.findall(r"```caddyfile\n(.*?)```", ONLINE, re.DOTALL)
        text = text.replace("trash.example.org", "localhost")
        text = text.replace("127.0.0.1:8000", f"127.0.0.1:{self.upstream_port}")
        options = ["admin off", "local_certs", "skip_install_trust", "ocsp_stapling off"]
        options += ["default_bind 127.0.0.1", f"https_port {self.port}", f"http_port {free_port()}"]
        (self.folder / "Caddyfile").write_text(text.replace("{", "\n".join(["{", *options]), 1))

    def command(self):
        homes = [f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")]
        return ["env", *homes, program("caddy"), "run", "--config", "Caddyfile"]

    def answers(self):
        """Once it has its certificate."""
        try:
            root = self.folder / "caddy/pki/authorities/local/root.crt"
            self.tls = ssl.create_default_context(cafile=root)
            with socket.create_connection(("127.0.0.1", self.port), 30) as probe:
                self.tls.wrap_socket(probe, server_hostname="localhost").close()
        except OSError:
            return False
        return True


def test_a_parent_goes_online_through_caddy(site):
    (settings,) = re.findall(r"^(TRASH_.*) scripts/run$", ONLINE, re.MULTILINE)
    server = site.server(TRASH_BACKUPS_KEPT="")
    server.command = [sys.executable, "-m", "trash_site"]
    with Caddy(server.port) as caddy:
        settings = settings.replace("https://trash.example.org", caddy.url)
        server.environment |= dict(setting.split("=") for setting in settings.split())
        with server:
            parent, relative = Visitor(caddy, caddy.tls), Visitor(caddy, caddy.tls)
            assert f"open {caddy.url}{set_up_link(server)}" in server.output()
            parent.post(set_up_link(server), {"username": "Ada", "password": PASSWORD})
            assert relative.get("/leaderboard/").status == 403
            assert "Is it well? Yes" in said(parent.get("/admin/site/"))
            code = parent.open_table()
            assert f"{caddy.url}/t/{code}/" in parent.get(f"/t/{code}/").text
            relative.get(f"/t/{code}/")
            relative.act(code, "join")
            parent.act(code, "start")
            with parent.socket(code) as one, relative.socket(code) as other:
                play_on([one, other])
            assert one.status == other.status == "finished"
            assert relative.session_cookie["secure"]
        with server:  # the first start had nobody to back up
            (backup,) = wait_until(lambda: list(site.folder.glob("backups/daily-*")))[:1]
    assert ("Ada",) in query_file(backup, "SELECT username FROM accounts_user")
    assert "error_pages" not in server.output()
    assert "Traceback" not in server.output()


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    server = Site(tmp_path_factory.mktemp("public")).migrated().server(TRASH_LOG_LEVEL="debug")
    with Nginx(server.port) as nginx:
        server.environment["TRASH_PUBLIC_URL"] = nginx.url
        with server:
            yield nginx, server
    assert "Traceback" not in server.output()


def test_two_people_play_through_nginx(public):
    nginx, _ = public
    host, friend = Visitor(nginx, nginx.tls), Visitor(nginx, nginx.tls)
    code = dealt_game(host, friend)
    with host.socket(code) as one, friend.socket(code) as other:
        play_on([one, other], 20)
        assert min(one.version, other.version) >= 19
    assert host.session_cookie["secure"]
    assert host.session_cookie["httponly"]
    assert host.cookies["csrftoken"]["secure"]
    page = host.get(f"/t/{code}/")
    assert "max-age=15552000" in page.headers["Strict-Transport-Security"]
    assert f"{nginx.url}/static/" in page.text
    assert code not in (nginx.folder / "trash.log").read_text()


def test_a_backup_gets_through_nginx(public):
    nginx, server = public
    reply = upload(
        Visitor(nginx, nginx.tls), set_up_link(server), bytes(3_000_000), Origin=nginx.url
    )
    assert "not a Trash backup" in reply.text


def test_another_sites_cookie_gets_through_nginx(public):
    nginx, _ = public
    visitor = Visitor(nginx, nginx.tls)
    visitor.cookies["huge"] = "a" * 20_000
    assert visitor.get("/rules/").status == 200


@pytest.mark.parametrize("kind", [Nginx, Caddy])
def test_a_proxy_logs_no_link_while_the_site_is_down(kind):
    with kind(free_port()) as proxy:
        assert Visitor(proxy, proxy.tls).get("/a-secret-link/").status == 502
        proxy.stop()
        files = [path for path in proxy.folder.iterdir() if path.is_file()]
        assert not [path for path in files if b"a-secret-link" in path.read_bytes()]


def test_other_origins_and_hosts_are_refused(public):
    nginx, _ = public
    visitor = Visitor(nginx, nginx.tls)
    code = visitor.open_table()
    assert visitor.post("/friends/", Origin="https://other.example").status == 403
    assert visitor.post("/friends/", {"csrfmiddlewaretoken": ""}).status == 403
    assert visitor.get("/", Host="other.example").status == 400
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket(code, origin="https://other.example")


def test_plain_http_is_sent_to_https(public):
    nginx, server = public
    plain = Visitor(SimpleNamespace(url=f"http://localhost:{nginx.plain_port}"))
    assert plain.get("/rules/").headers["Location"] == "https://localhost/rules/"
    direct = Visitor(server).get("/rules/", Host="localhost")
    assert direct.headers["Location"] == f"{nginx.url}/rules/"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_address_behind_nginx_is_the_callers_own(public):
    nginx, server = public
    Visitor(nginx, nginx.tls, source="127.0.0.9").get("/rules/", X_Forwarded_For="203.0.113.7")
    assert "127.0.0.9 GET /rules/ 200" in server.output()
    assert "203.0.113.7" not in server.output()


def test_without_a_proxy_headers_change_nothing(site):
    with site.server(**ONE_GUEST_AN_ADDRESS) as server:
        assert Visitor(server).post("/friends/").status == 302
        forged = {"X_Forwarded_For": "203.0.113.7", "X_Real_IP": "203.0.113.7"}
        forger = Visitor(server, X_Forwarded_Proto="https", Daphne_Root_Path="/élse", **forged)
        assert forger.post("/friends/").status == 429
        assert f"{server.url}/static/" in forger.get("/").text
        assert 'href="/rules/"' in forger.get("/").text


def test_behind_a_declared_proxy_each_caller_has_their_own_limits(site):
    with site.server(TRASH_TRUSTED_PROXIES="127.0.0.1", **ONE_GUEST_AN_ADDRESS) as server:
        callers = ["203.0.113.7", "203.0.113.8", "203.0.113.9, 203.0.113.7"]
        replies = [Visitor(server, X_Forwarded_For=who).post("/friends/") for who in callers]
    assert [reply.status for reply in replies] == [302, 302, 429]


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.7", ["198.51.100.1"], "203.0.113.7"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1, 203.0.113.7, 10.0.0.2"], "203.0.113.7"),
        ("10.0.0.1", ["198.51.100.1", "203.0.113.7"], "203.0.113.7"),
        ("::ffff:10.0.0.1", ["203.0.113.7:4711"], "203.0.113.7"),
        ("10.0.0.1", ["[2001:db8::1]:4711"], "2001:db8::1"),
        ("10.0.0.1", ["198.51.100.1, unknown"], "10.0.0.1"),
    ],
)
def test_only_what_trusted_proxies_added_counts(kind, peer, forwarded, client):
    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    scope = {"type": kind, "client": [peer, 1], "headers": headers}
    assert as_the_client_sent(scope, [ip_network("10.0.0.0/24")])["client"][0] == client
