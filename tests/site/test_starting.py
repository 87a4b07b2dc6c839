import socket
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.site.support import Site, Visitor
from tests.support.ports import free_port
from tests.support.servers import ROOT, wait_until
from trash_site.server import listening
from trash_site.server.greeting import greeting


def play_until_the_bot_has_moved(site, server):
    visitor = Visitor(server)
    code = visitor.open_table("/play/")
    with visitor.socket(code) as table:
        while table.status == "playing" and table.moves:
            table.move()
        version = table.version
        table.read_until(lambda: table.version > version or table.status != "playing")
    assert len(site.stored_moves(code)) >= table.version > 0


def test_the_first_start_says_where_to_go_and_how_to_set_the_site_up(new_site):
    server = new_site.server()
    server.arguments.remove("serve")  # bare, the command serves
    with server:
        assert f"Trash is at {server.url}/" in server.output()
        assert f"open {server.url}/set-up/" in server.output()
        assert new_site.query("SELECT count(*) FROM accounts_user") == [(0,)]
        play_until_the_bot_has_moved(new_site, server)


def test_an_admin_can_be_made_before_the_first_start(new_site):
    new_site.does(
        "createsuperuser", "--noinput", "--username=Ada", DJANGO_SUPERUSER_PASSWORD="x" * 12
    )
    with new_site.server() as server:
        assert "/set-up/" not in server.output()


def test_sigterm_tells_sockets_to_come_back(site):
    with site.server() as server:
        visitor = Visitor(server)
        code = visitor.open_table("/play/")
        with visitor.socket(code) as table, socket.create_connection(("127.0.0.1", server.port)):
            table.move()
            assert server.stop() == 0
            with pytest.raises(ConnectionClosed) as closed:
                table.read_until(lambda: False)
        assert closed.value.rcvd.code == 1012
        assert server.output().endswith("Stopped\n")
        assert "ERROR" not in server.output()
        server.start()
        with visitor.socket(code) as again:
            assert again.version >= table.version


@pytest.mark.parametrize("how", ["runserver", "daphne"])
def test_other_ways_to_serve_run_the_bots_too(site, how):
    server = site.server()
    if how == "runserver":
        server.command, server.arguments = [sys.executable, "manage.py"], [how, str(server.port)]
    else:
        server.command = [sys.executable, "-m", "daphne"]
        server.arguments = ["--port", str(server.port), "trash_site.asgi:application"]
    with server:
        reloaded = psutil.Process(server.process.pid).children()
        try:
            play_until_the_bot_has_moved(site, server)
        finally:
            for child in reloaded:
                with suppress(psutil.NoSuchProcess):
                    child.kill()


def test_a_busy_port_gets_one_line_and_no_migration(new_site):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is in use" in new_site.refuses("serve", "--port", port)
        assert f"Port {port} is in use" in new_site.run("runserver", port).stderr.splitlines()[-1]
    assert not new_site.database.exists()


def test_an_unwritable_folder_stops_only_what_needs_it(tmp_path):
    (tmp_path / "file").touch()
    site = Site(tmp_path / "file" / "data")
    assert "Set TRASH_DATA_DIR" in site.refuses("serve", "--port", 0)
    assert "move_to_postgresql" in site.does("help")
    site.does("simulate", "--games", 1, "--records", tmp_path / "records")
    site.does("replay", tmp_path / "records")


def test_what_cannot_work_gets_one_line(new_site):
    nobody = f"127.0.0.1:{free_port()}"
    serve = ("serve", "--port", 0)
    assert "TRASH_PACE" in new_site.refuses(*serve, TRASH_PACE="slow")
    assert "leave out --host" in new_site.refuses(*serve, "--lan", "--host", "localhost")
    assert "Check REDIS_URL" in new_site.refuses(*serve, REDIS_URL=f"redis://{nobody}")
    said = new_site.refuses(*serve, DATABASE_URL=f"postgres://me:hunter2@{nobody}/trash")
    assert "Connection refused" in said
    assert "hunter2" not in said
    assert "trash-site migrate" in new_site.refuses("clearsessions")
    new_site.database.write_text("not a database" * 100)
    assert "trash-site restore" in new_site.refuses(*serve)


def test_lan_answers_to_the_machines_names_and_no_others(site):
    server = site.server()
    server.arguments.append("--lan")
    with server:
        visitor = Visitor(server)
        for name in [*listening.network_addresses(), socket.gethostname()]:
            assert visitor.get("/", Host=f"{name}:{server.port}").status == 200
        (origin, *_) = [*listening.network_origins("0.0.0.0", server.port), server.url]
        assert f"{origin}/t/" in visitor.get(f"/t/{visitor.open_table()}/").text
        assert visitor.get("/", Host="rebound.example").status == 400
        wait_until(lambda: "to TRASH_ALLOWED_HOSTS" in server.output())
        assert "Traceback" not in server.output()


def test_lan_invites_phones_to_the_home_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.1.1.1", "wlan0": "192.168.1.7"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    said = greeting("0.0.0.0", 8000, lan=True, set_up_path="")
    assert "open http://192.168.1.7:8000/ or scan" in said
    assert "try http://172.17.0.1:8000/\n" in said
    assert said.count("█") > 100


@pytest.mark.parametrize("home", ["192.168.178.20", "10.0.0.23"])
@pytest.mark.parametrize("real", ["Wi-Fi", "Ethernet", "enp3s0"])
@pytest.mark.parametrize(
    ("name", "address", "hardware"),
    [
        ("VirtualBox Host-Only Network", "192.168.56.1", ""),
        ("Ethernet 2", "192.168.57.3", "0A-00-27-00-00-0C"),
        ("VMware Network Adapter VMnet8", "192.168.13.2", ""),
        ("vEthernet (WSL)", "172.20.0.2", ""),
        ("Tailscale", "100.101.102.103", ""),
        ("Local Area Connection* 10", "192.168.137.1", ""),
    ],
)
def test_a_virtual_adapter_comes_after_the_real_one(
    monkeypatch, home, real, name, address, hardware
):
    def card(address, hardware=""):
        families = {socket.AF_INET: address, psutil.AF_LINK: hardware}
        return [SimpleNamespace(family=f, address=a) for f, a in families.items()]

    cards = {name: card(address, hardware), real: card(home)}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    assert listening.network_addresses() == [home, address]


def test_the_launcher_imports_without_unix_modules():
    hide = "import sys, daphne.server, psutil; sys.modules.update(resource=None, fcntl=None)"
    load = "import django; django.setup(); import trash_site.server.launcher"
    load += "; import trash_site.management.commands.serve"
    result = subprocess.run(
        [sys.executable, "-c", f"{hide}; {load}"], cwd=ROOT, capture_output=True
    )
    assert result.returncode == 0, result.stderr
