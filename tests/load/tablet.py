"""A browser with no screen: it keeps cookies, sends forms as drawn, and fetches files."""

import asyncio
import gzip
import re
from html import unescape
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from .client import ANSWER_SECONDS, Socket, open_socket
from .servers import HOST, Server

# What Chromium fetches for each kind of answer. tests/browser/test_door.py holds the two alike.
_IN_PAGE = re.compile(
    r'(?:href=|src=|"service-worker" content=)"(/[^"#]+\.(?:css|js|svg))(?![^>]*loading="lazy")'
)
_IN_SCRIPT = re.compile(r'(?:from |import |(?="/static/[^"]+\?offline"))"([./][^"?]+)')
_IN_STYLE = re.compile(r"url\(([^)#?]+(?:icons\.svg|\.woff2))")
_WANTED_BY = {".js": _IN_SCRIPT, ".css": _IN_STYLE}
_FORM = re.compile(r"<form\b(.*?)>(.*?)</form>", re.DOTALL)
_INPUT = re.compile(r"<input\b.*?>", re.DOTALL)
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


class Refusal(Exception):
    pass


class Page(NamedTuple):
    path: str
    html: str


class Tablet:
    """It has one connection, and starts with an empty cache unless it `has_files`."""

    def __init__(self, server: Server, cookie: str = "", *, has_files: bool = False) -> None:
        self._server = server
        self._cookies = dict([cookie.split("=", 1)] if cookie else [])
        self._has_files = has_files
        self._cached: set[str] = set()
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.requests: list[str] = []

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    async def visit(self, path: str, form: list[tuple[str, str]] | None = None) -> Page:
        location, html = await self._ask(path, form)
        while location:
            location, html = await self._ask(path := location)
        wanted = [] if self._has_files else _IN_PAGE.findall(html)
        for file in wanted:
            if file not in self._cached:
                self._cached.add(file)
                _, text = await self._ask(file)
                if pattern := _WANTED_BY.get(PurePosixPath(file).suffix):
                    wanted += [urljoin(file, name) for name in pattern.findall(text)]
        return Page(path, html)

    async def submit(self, page: Page, having: str, **typed: str) -> Page:
        """The first form whose HTML has these words."""
        tag, body = next(form for form in _FORM.findall(page.html) if having in "".join(form))
        fields = [
            (each["name"], unescape(each.get("value", "")))
            for each in (dict(_ATTRIBUTE.findall(field)) for field in _INPUT.findall(body))
            if "name" in each and (each.get("type") != "checkbox" or "checked" in each)
        ]
        form = [field for field in fields if field[0] not in typed] + list(typed.items())
        return await self.visit(dict(_ATTRIBUTE.findall(tag)).get("action") or page.path, form)

    async def listen(self, path: str) -> Socket:
        return await open_socket(self._server, path, self.cookie)

    def close(self) -> None:
        if self._connection:
            self._connection[1].transport.abort()
        self._connection = None

    async def _ask(self, path: str, form: list[tuple[str, str]] | None = None) -> tuple[str, str]:
        """Where the answer leads, if anywhere, and its text."""
        self.requests.append(f"{'GET' if form is None else 'POST'} {path}")
        async with asyncio.timeout(ANSWER_SECONDS):
            if self._connection is None or self._connection[0].at_eof():
                self.close()
                self._connection = await asyncio.open_connection(HOST, self._server.port)
            reader, writer = self._connection
            writer.write(self._request(path, form))
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")[:-2]
            pairs = [(name.lower(), value) for name, value in (n.split(": ", 1) for n in lines)]
            headers = dict(pairs)
            body = await reader.readexactly(int(headers["content-length"]))
        if int(status.split()[1]) >= 400:
            raise Refusal(f"{path}: {status}")
        for name, value in pairs:
            if name == "set-cookie":
                self._cookies.update([tuple(value.split(";")[0].strip().split("=", 1))])
        body = gzip.decompress(body) if "content-encoding" in headers else body
        return urlsplit(headers.get("location", "")).path, body.decode(errors="replace")

    def _request(self, path: str, form: list[tuple[str, str]] | None) -> bytes:
        body = urlencode(form or [])
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: {HOST}:{self._server.port}",
            "Accept-Encoding: gzip",
            f"Cookie: {self.cookie}",
        ]
        if form is not None:
            lines += ["Content-Type: application/x-www-form-urlencoded"]
            lines += [f"Content-Length: {len(body)}"]
        return "\r\n".join([*lines, "", body]).encode()
