"""Render the app icons and the link preview from the SVG artwork.

Run `python scripts/render_art.py` after changing the mascot, and commit the PNG files.
It needs the `test` extra, and uses a Chromium on PATH or else Playwright's own.
"""

import base64
import shutil
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "games" / "static" / "games"
ART = STATIC / "art"
FONT = STATIC / "vendor" / "fredoka" / "fredoka-latin-600-normal.woff2"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
ICON_SIZES = (180, 192, 512)

# Flat colours only: a gradient makes a PNG several times larger.
STYLE = """
body { margin: 0; height: 100vh; overflow: hidden; background: #0f5c54; color: #fff8ea;
       font-family: Fredoka; }
body > * { position: absolute; margin: 0; }
/* A maskable icon may be cropped to a circle 80% as wide as itself. */
.icon { left: 15%; top: 15%; width: 70%; }
.glow { left: 655px; top: 55px; width: 520px; height: 520px; border-radius: 50%;
        background: #17766b; }
.hero { left: 665px; top: 55px; width: 500px; }
h1 { left: 64px; top: 30px; font-size: 220px; font-weight: normal; line-height: 1;
     color: #ffc83d; text-shadow: 0 9px #0a3f3a; }
p { left: 72px; top: 254px; font-size: 42px; }
.cards { left: 72px; top: 376px; display: flex; gap: 12px; }
.card { box-sizing: border-box; width: 98px; height: 144px; border-radius: 14px;
        display: grid; place-content: center; justify-items: center; font-size: 66px;
        background: #fff; color: #20262e; box-shadow: 0 7px #0a3f3a; }
.card img { width: 46px; }
.red { color: #c62828; }
.back { background: #27407f; color: #fff8ea; border: 5px solid; }
.wild { background: #ffe9a8; transform: translateY(-18px) rotate(6deg); }
.wild img { width: 82px; }
"""


def data_url(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"


def image(name: str, css_class: str = "") -> str:
    source = data_url(ART / f"{name}.svg", "image/svg+xml")
    return f'<img class="{css_class}" src="{source}">'


def preview() -> str:
    return f"""
        <div class="glow"></div>{image("mascot-bin", "hero")}
        <h1>Trash</h1><p>The card game for everyone</p>
        <div class="cards">
          <div class="card">A{image("cards/S")}</div>
          <div class="card red">2{image("cards/H")}</div>
          <div class="card back">3</div>
          <div class="card wild">{image("cards/wild")}</div>
          <div class="card red">5{image("cards/D")}</div>
        </div>"""


def render(page: Page, name: str, body: str, width: int, height: int) -> None:
    font = f"@font-face {{ font-family: Fredoka; src: url({data_url(FONT, 'font/woff2')}); }}"
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f"<!doctype html><style>{font}{STYLE}</style><body>{body}")
    page.evaluate("document.fonts.ready")
    size = len(page.screenshot(path=ART / name))
    print(f"{name}: {size / 1000:.0f} KB")


def main() -> None:
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=executable).new_page()
        for size in ICON_SIZES:
            render(page, f"icon-{size}.png", image("mascot", "icon"), size, size)
        render(page, "preview.png", preview(), 1200, 630)


if __name__ == "__main__":
    main()
