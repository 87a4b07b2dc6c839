"""The rules that css/site/all.css lays down for every style sheet."""

import re

from tests.support.servers import ROOT

CSS = ROOT / "games/static/games/css"
HEAD = (CSS / "site/all.css").read_text("utf-8")
SHEETS = {
    path: re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
    for path in CSS.rglob("*.css")
}
# Their pages do not load site/all.css.
UNLAYERED = {*CSS.glob("admin/*"), CSS / "site/offline.css", CSS / "owner/site.css"}


def test_media_queries_use_only_the_named_breakpoints():
    named = re.findall(r"min-(width|height): (\d+)px", HEAD)
    allowed = {f"min-{side}: {size}px" for side, size in named}
    allowed |= {f"max-{side}: {int(size) - 1}px" for side, size in named}
    used = {
        (path.name, limit)
        for path, css in SHEETS.items()
        for query in re.findall(r"@media([^{]+)", css)
        for limit in re.findall(r"\(([^()]*(?:width|height)[^()]*)\)", query)
    }
    assert used
    assert {(name, limit) for name, limit in used if limit not in allowed} == set()


def test_every_rule_is_in_a_declared_layer():
    """A rule outside them would outrank all the rest."""
    layers = re.search(r"^@layer (.+);", HEAD, re.MULTILINE)[1].split(", ")
    allowed = {"@font-face", "@page", *(f"@layer {layer}" for layer in layers)}
    for path in SHEETS.keys() - UNLAYERED:
        assert set(re.findall(r"^(\S.*) \{$", SHEETS[path], re.MULTILINE)) <= allowed, path


def test_every_sheet_is_used_and_none_is_missing():
    sources = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("games/**/*.py")]
    linked = {
        CSS / name
        for source in sources
        for name in re.findall(r"games/css/([\w/-]+\.css)", source.read_text("utf-8"))
    }
    imported = {
        (path.parent / name).resolve()
        for path, css in SHEETS.items()
        for name in re.findall(r'@import "(.+?)"', css)
    }
    assert linked | imported == SHEETS.keys()
