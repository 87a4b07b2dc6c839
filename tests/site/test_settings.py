import os
import re
import runpy
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.servers import ROOT
from trash_site.config import data_folder, environment, stores
from trash_site.errors import SetupError

MAIL = {"TRASH_EMAIL_FROM": "Trash <trash@example.org>"}


@pytest.fixture
def load(tmp_path):
    def settings_under(**variables):
        with pytest.MonkeyPatch.context() as patch:
            for name in environment.NAMES:
                patch.delenv(name, raising=False)
            for name, value in {"TRASH_DATA_DIR": str(tmp_path / "data"), **variables}.items():
                patch.setenv(name, value)
            return runpy.run_path(ROOT / "trash_site/settings.py", run_name="trash_site.fresh")

    return settings_under


def test_the_defaults_are_safe(load, tmp_path):
    settings = load()
    assert settings["DEBUG"] is False
    assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
    assert settings["TRASH_TRUSTED_PROXIES"] == []
    assert settings["TRASH_MAIL_CONFIGURED"] is False
    assert load()["SECRET_KEY"] == settings["SECRET_KEY"]
    assert load(TRASH_DATA_DIR=str(tmp_path / "other"))["SECRET_KEY"] != settings["SECRET_KEY"]
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert stat.S_IMODE((tmp_path / "data/secret").stat().st_mode) == 0o600


def test_starts_at_the_same_moment_agree_on_the_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(data_folder.stored_secret, [tmp_path] * 8))) == 1
    assert os.listdir(tmp_path) == ["secret"]


def test_a_damaged_secret_is_not_used(load, tmp_path):
    load()
    (tmp_path / "data/secret").write_text("")
    with pytest.raises(SetupError, match="damaged"):
        load()


def test_postgresql_with_a_given_secret_needs_no_folder(load, tmp_path):
    secret = data_folder.new_secret()
    settings = load(
        DATABASE_URL="postgresql://me:p%40ss@db.example:6432/trash?sslmode=require",
        TRASH_SECRET_KEY=secret,
    )
    database = settings["DATABASES"]["default"]
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("p@ss", "require")
    assert settings["SECRET_KEY"] == secret
    assert not (tmp_path / "data").exists()


def test_ordinary_typing_works(load):
    settings = load(
        TRASH_PUBLIC_URL=" HTTPS://Trash.Example.org:443/ ",
        TRASH_ALLOWED_HOSTS="Kitchen.local, bücher.example ::1",
        TRASH_TIME_ZONE="america/new york",
        TRASH_LOG_LEVEL="Warning",
        TRASH_DEBUG="False",
        TRASH_PACE="",
    )
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://trash.example.org"]
    hosts = ["trash.example.org", "kitchen.local", "xn--bcher-kva.example", "[::1]"]
    assert settings["ALLOWED_HOSTS"] == hosts
    assert (settings["TIME_ZONE"], settings["TRASH_PACE"]) == ("America/New_York", 1)


@pytest.mark.parametrize(
    ("url", "port", "tls", "ssl"),
    [
        ("smtp+tls://me%40home:p%2Fw@mail.example", 587, True, False),
        ("smtps://me%40home:p%2Fw@mail.example", 465, False, True),
        ("smtp://me%40home:p%2Fw@localhost:2525", 2525, False, False),
    ],
)
def test_mail(load, url, port, tls, ssl):
    settings = load(TRASH_EMAIL_URL=url, **MAIL)
    parts = ("PORT", "USE_TLS", "USE_SSL", "HOST_USER", "HOST_PASSWORD")
    assert [settings[f"EMAIL_{part}"] for part in parts] == [port, tls, ssl, "me@home", "p/w"]
    assert settings["TRASH_MAIL_CONFIGURED"]


@pytest.mark.parametrize(
    ("name", "value", "others"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@db/trash", {}),
        ("DATABASE_URL", "postgres://me:hunter2@db", {}),
        ("DATABASE_URL", "postgres://me:hunter2#1@db/trash", {}),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/trash", {}),
        ("DATABASE_URL", "sqlite://:memory:", {}),
        ("DATABASE_URL", "sqlite:///:memory:", {}),
        ("DATABASE_URL", "sqlite:///a%00b", {}),
        ("REDIS_URL", "localhost:6379", {}),
        ("REDIS_URL", "redis://:hunter2@cache/first", {}),
        ("TRASH_SECRET_KEY", "hunter2", {}),
        ("TRASH_SECRET_KEY", "a" * 60, {}),
        ("TRASH_PUBLIC_URL", "trash.example.org", {}),
        ("TRASH_PUBLIC_URL", "https://example.org/trash/", {}),
        ("TRASH_PUBLIC_URL", "https://me:hunter2@example.org", {}),
        ("TRASH_ALLOWED_HOSTS", "*", {}),
        ("TRASH_ALLOWED_HOSTS", "example.org:8000", {}),
        ("TRASH_TRUSTED_PROXIES", "nginx", {}),
        ("TRASH_TRUSTED_PROXIES", "0.0.0.0/0", {}),
        ("TRASH_EMAIL_URL", "smtp://me:hunter2@mail.example", MAIL),
        ("TRASH_EMAIL_URL", "smtp://", MAIL),
        ("TRASH_EMAIL_FROM", "", {"TRASH_EMAIL_URL": "smtp://localhost"}),
        ("TRASH_EMAIL_FROM", "a@b\nBcc: c@d", {"TRASH_EMAIL_URL": "smtp://localhost"}),
        ("TRASH_TIME_ZONE", "../../etc/passwd", {}),
        ("TRASH_BACKUPS_KEPT", "-1", {}),
        ("TRASH_BACKUPS_KEPT", "1.5", {}),
        ("TRASH_PACE", "nan", {}),
        ("TRASH_PACE", "-1", {}),
        ("TRASH_LIMIT_SCALE", "0", {}),
        ("TRASH_LOG_LEVEL", "loud", {}),
        ("TRASH_DEBUG", "maybe", {}),
        ("TRASH_DEBUG", "1", {"TRASH_PUBLIC_URL": "https://trash.example.org"}),
    ],
)
def test_what_cannot_work_is_refused_by_name(load, name, value, others):
    with pytest.raises(SetupError, match=f"^{name} ") as refusal:
        load(**{name: value}, **others)
    assert "\n" not in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_any_value_is_taken_or_refused_plainly(load):
    starts = st.sampled_from(["", "postgres://", "sqlite:///", "redis://", "https://", "smtps://"])
    names = st.sampled_from(sorted(set(environment.NAMES) - {"TRASH_DATA_DIR"}))

    @given(names, starts, st.text("a1:/@[]%?=#.,- é²\n", max_size=12))
    def check(name, start, rest):
        try:
            outcome = load(**MAIL | {name: start + rest})["ROOT_URLCONF"]
        except SetupError as refusal:
            outcome = str(refusal)
        assert outcome.startswith((name, "trash_site.urls"))

    check()


def test_a_missing_extra_is_named(load, monkeypatch):
    monkeypatch.setattr(stores, "find_spec", lambda name: None)
    with pytest.raises(SetupError, match=r"pip install .*\[cluster\]"):
        load(REDIS_URL="redis://localhost")


def test_a_misspelt_setting_gets_a_warning(monkeypatch):
    monkeypatch.setenv("TRASH_TIMEZONE", "UTC")
    (warning,) = environment.misspellings()
    assert "Did you mean TRASH_TIME_ZONE?" in warning


def test_the_table_of_settings_is_complete():
    page = (ROOT / "docs/running/settings.md").read_text()
    assert sorted(re.findall(r"^\| `([A-Z_]+)` \|", page, re.MULTILINE)) == list(environment.NAMES)


def test_the_documented_public_settings_pass_the_deployment_check(site):
    page = (ROOT / "docs/running/public-site.md").read_text()
    (url,) = re.findall(r"^TRASH_PUBLIC_URL=(.*)", page, re.MULTILINE)
    said = site.does("check", "--deploy", "--fail-level", "WARNING", TRASH_PUBLIC_URL=url)
    assert "no issues (0 silenced)" in said
