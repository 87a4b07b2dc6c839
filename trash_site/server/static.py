"""Serves static files from memory, ahead of Django and its threads."""

import re

from django.conf import settings

from trash_site import static_files

from .replies import READING, Scope, Send, header, refuse_method, reply

ADDRESS = re.compile(r"(?:([0-9a-f]{8})/)?(.*)", re.DOTALL)
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)
FOR_EVER = "public, max-age=31536000, immutable"


async def serve_static(scope: Scope, send: Send) -> None:
    if scope["method"] not in READING:
        return await refuse_method(scope, send)
    address = ADDRESS.fullmatch(scope["path"].removeprefix(settings.STATIC_URL))
    if not address or not (file := static_files.find(address[2])):
        return await reply(scope, send, 404, b"There is no such file.\n")
    # A page from before an upgrade still gets its files, but the browser must not keep them.
    is_current = not settings.DEBUG and address[1] == static_files.fingerprint()
    headers = {
        "content-type": file.media_type + ("; charset=utf-8" if file.is_text else ""),
        "cache-control": FOR_EVER if is_current else "no-cache",
        "etag": f'W/"{file.digest}"',
        "vary": "Accept-Encoding",
    }
    body = file.content
    if file.is_text and ACCEPTS_GZIP.search(header(scope, b"accept-encoding")):
        body, headers["content-encoding"] = file.compressed, "gzip"
    is_known = file.digest in header(scope, b"if-none-match")
    return await reply(scope, send, 304 if is_known else 200, body, headers)
