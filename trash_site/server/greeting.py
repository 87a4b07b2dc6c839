"""What `serve` prints once it is listening."""

import io
import sys

import segno
from django.conf import settings
from django.db import connection

from games.tools import site_settings
from trash_site.config.environment import host_header

from . import listening


def greeting(address: str, port: int, *, lan: bool, set_up_path: str) -> str:
    everywhere = listening.is_everywhere(address)
    own = f"http://{host_header('127.0.0.1' if everywhere else address)}:{port}"
    site = settings.TRASH_PUBLIC_URL or own
    lines = [f"Trash is at {site}/" + (f" (listening on {own}/)" if site != own else "")]
    if lan:
        lines += _invitation(listening.network_origins(address, port))
    if connection.vendor == "sqlite":
        lines.append(f"The games are kept in {connection.settings_dict['NAME']}")
    if site_settings.is_by_invitation():
        lines.append("It is by invitation only.")
    if set_up_path:
        lines.append(f"To set it up and become its owner, open {site}{set_up_path}")
        if settings.TRASH_ANSWERS_TO_ANY_ADDRESS:
            lines.append("From another computer, put this one's address in place of 127.0.0.1.")
    if settings.DEBUG:
        lines.append("TRASH_DEBUG is on: error pages show the site's secrets and hidden cards.")
    if sys.stdin and sys.stdin.isatty():
        lines.append("Press Ctrl-C to stop.")
    return "\n".join(lines)


def _invitation(origins: list[str]) -> list[str]:
    if not origins:
        return ["This machine is on no network, so only it can play. Join one and start again."]
    first, *others = (f"{origin}/" for origin in origins)
    lines = [f"On a phone on the same network, open {first} or scan this:", _qr_code(first)]
    if others:
        lines.append(f"If that does not open, try {' or '.join(others)}")
    return lines


def _qr_code(url: str) -> str:
    code, drawing = segno.make_qr(url), io.StringIO()
    if "utf" not in (sys.stdout.encoding or "").lower():
        code.terminal(drawing, border=2)
        return drawing.getvalue()
    code.terminal(drawing, border=2, compact=True)
    if not sys.stdout.isatty() or sys.platform == "win32":
        return drawing.getvalue()
    # White on black whatever the theme, since some phones cannot read an inverted code.
    return "".join(f"\x1b[97;40m{line}\x1b[0m\n" for line in drawing.getvalue().splitlines())
