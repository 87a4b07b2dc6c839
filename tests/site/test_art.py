"""The artwork is loaded by name, so a missing or broken file would otherwise fail silently."""

import re
from pathlib import Path
from xml.etree import ElementTree

from games.accounts.guests import AVATARS, PRIZE_AVATAR_NAMES
from games.bots import BOTS
from games.prizes.catalogue import PRIZES, STICKERS
from games.trail.steps import LANDS

STATIC = Path(__file__).resolve().parents[2] / "games" / "static" / "games"
ART = STATIC / "art"


def views_in(sprite):
    return {view.get("id") for view in ElementTree.parse(ART / sprite).iterfind(".//{*}view")}


def test_every_avatar_and_bot_has_its_picture():
    avatars = {f"avatars/{name}" for name in (*AVATARS, *PRIZE_AVATAR_NAMES)}
    assert views_in("faces.svg") == avatars | {f"bots/{name}" for name in BOTS}


def test_every_prize_has_its_picture():
    backs = {key for key, prize in PRIZES.items() if prize.is_back}
    css = (STATIC / "css" / "site" / "card-art.css").read_text(encoding="utf-8")
    assert set(re.findall(r'"(\w+)"\] \{\s+--back: url\(\.\./\.\./art/backs/\1\.svg', css)) == backs
    assert set(PRIZES) - backs == set(PRIZE_AVATAR_NAMES)


def test_every_sticker_and_land_has_its_picture():
    symbols = ElementTree.parse(ART / "stickers.svg").iterfind(".//{*}symbol")
    assert {symbol.get("id") for symbol in symbols} == STICKERS.keys()
    assert {file.stem for file in ART.glob("lands/*")} == {land.host for land in LANDS}


def test_every_picture_in_a_stylesheet_exists():
    css = "".join(file.read_text(encoding="utf-8") for file in STATIC.glob("css/*/*.css"))
    names = re.findall(r"url\(\.\./\.\./art/(.+?)\)", css)
    assert names
    for file, _, view in (name.partition("#") for name in names):
        assert view in views_in(file) if view else (ART / file).is_file(), (file, view)


def test_every_drawing_scales_and_needs_no_font_or_inline_style():
    for file in ART.rglob("*.svg"):
        drawing = ElementTree.parse(file).getroot()
        assert "viewBox" in drawing.attrib, file
        for element in drawing.iter():
            assert not element.tag.endswith(("}style", "}text", "}script")), file
            assert "style" not in element.attrib, file
