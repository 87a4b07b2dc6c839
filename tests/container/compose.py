"""Every combination of the compose files. scripts/check_container runs this."""

import re
from ipaddress import ip_address, ip_network

import pytest

from tests.container.support import MANUAL, NEEDS, compose_config, composed, files_for
from tests.site.support import Visitor
from tests.site.test_proxy import Caddy
from tests.support.ports import free_port
from tests.support.servers import ROOT
from trash_site.config.environment import NAMES

COMBINATIONS = [(), ("caddy",), ("postgresql",), ("caddy", "postgresql")]
each_combination = pytest.mark.parametrize("parts", COMBINATIONS, ids=lambda p: files_for(*p))


def mounts(service):
    return {each["target"]: (each["type"], each["source"]) for each in service["volumes"]}


def test_the_manual_and_this_file_know_every_part():
    assert {file.name for file in ROOT.glob("compose*.yaml")} == {*files_for(*NEEDS).split(":")}
    documented = set(re.findall(r"COMPOSE_FILE=([\w.:]+)", MANUAL))
    assert documented == {files_for(*parts) for parts in COMBINATIONS if parts}


@each_combination
def test_only_the_front_door_is_published(tmp_path, parts):
    services = composed(tmp_path, *parts)["services"]
    published = {
        (name, port["published"])
        for name, each in services.items()
        for port in each.get("ports", [])
    }
    expected = {("caddy", "80"), ("caddy", "443")} if "caddy" in parts else {("site", "8000")}
    assert published == expected


@each_combination
def test_the_site_keeps_its_data_and_has_time_to_stop(tmp_path, parts):
    config = composed(tmp_path, *parts)
    site = config["services"]["site"]
    assert mounts(site) == {"/data": ("volume", "data")}
    assert config["volumes"]["data"]["name"] == "trash_data"
    assert int(site["stop_grace_period"].removesuffix("s")) > 13
    assert {each["restart"] for each in config["services"].values()} == {"unless-stopped"}


@each_combination
def test_the_owners_page_is_not_overruled(tmp_path, parts):
    given = composed(tmp_path, *parts)["services"]["site"]["environment"]
    expected = {"TRASH_PUBLIC_URL", "TRASH_TRUSTED_PROXIES"} if "caddy" in parts else set()
    if "postgresql" in parts:
        expected |= {"DATABASE_URL", "PGPASSWORD", "REDIS_URL"}
    assert {name for name, value in given.items() if value} == expected


def test_every_setting_is_passed_on(tmp_path):
    settings = {name: name.lower() for name in NAMES if name != "TRASH_DATA_DIR"}
    given = composed(tmp_path, **settings)["services"]["site"]["environment"]
    assert {name: value for name, value in given.items() if value} == settings


def test_the_port_and_both_folders_can_be_chosen(tmp_path):
    text = (ROOT / "compose.yaml").read_text().replace("# - /mnt", "- /mnt")
    (tmp_path / "compose.yaml").write_text(text)
    config = composed(tmp_path, SITE_PORT="127.0.0.1:8123", DATA_FOLDER="/srv/trash")
    site = config["services"]["site"]
    (port,) = site["ports"]
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "8123", 8000)
    assert mounts(site) == {
        "/data": ("bind", "/srv/trash"),
        "/second-folder": ("bind", "/mnt/usb/trash"),
    }


@pytest.mark.parametrize("part", NEEDS)
def test_a_part_says_what_it_lacks(tmp_path, part):
    result = compose_config(tmp_path, {"COMPOSE_FILE": files_for(part)})
    (name,) = NEEDS[part]
    assert result.returncode != 0
    assert f"put a line like {name}=" in result.stderr


def test_only_the_site_shares_a_network_with_the_stores(tmp_path):
    config = composed(tmp_path, "caddy", "postgresql")
    assert config["networks"]["stores"]["internal"]
    assert {name: set(each["networks"]) for name, each in config["services"].items()} == {
        "site": {"default", "proxy", "stores"},
        "caddy": {"proxy"},
        "postgresql": {"stores"},
        "redis": {"stores"},
    }


@pytest.mark.parametrize("settings", [{}, {"PROXY_NETWORK": "10.1.2"}])
def test_only_caddys_own_address_is_trusted(tmp_path, settings):
    config = composed(tmp_path, "caddy", **settings)
    trusted = ip_address(config["services"]["site"]["environment"]["TRASH_TRUSTED_PROXIES"])
    (network,) = config["networks"]["proxy"]["ipam"]["config"]
    assert str(trusted) == config["services"]["caddy"]["networks"]["proxy"]["ipv4_address"]
    assert trusted in ip_network(network["subnet"])
    assert trusted not in ip_network(network["ip_range"])  # where the gateway is


class ComposedCaddy(Caddy):
    """The compose file's text, with the test's own options, in front of a site that is down."""

    def __init__(self, config):
        super().__init__(free_port())
        self.text = config["configs"]["caddyfile"]["content"].replace("$$", "$")
        self.environment = config["services"]["caddy"]["environment"]

    def create(self):
        options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        options += [f"https_port {self.port}", f"http_port {free_port()}"]
        assert "site:8000" in self.text
        text = self.text.replace("site:8000", f"127.0.0.1:{self.upstream_port}")
        (self.folder / "Caddyfile").write_text(text.replace("{", "\n".join(["{", *options]), 1))

    def command(self):
        return ["env", *map("=".join, self.environment.items()), *super().command()]


def test_caddy_serves_the_domain_and_logs_no_link(tmp_path):
    with ComposedCaddy(composed(tmp_path, "caddy", DOMAIN="localhost")) as caddy:
        assert Visitor(caddy, caddy.tls).get("/a-secret-link/").status == 502
        caddy.stop()
        log = (caddy.folder / "output").read_text()
    assert "localhost" in log
    assert "a-secret-link" not in log
