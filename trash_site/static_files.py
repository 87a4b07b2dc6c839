"""Static files, with no collect step.

Their addresses start with one fingerprint of them all: /static/FINGERPRINT/games/css/site/all.css.
So a browser may keep them for ever, and an upgrade renews even those that are reached by a
relative import or url().
"""

import gzip
import hashlib
import mimetypes
import re
from functools import cache, lru_cache
from pathlib import Path, PurePath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

# Python's own table, since the system's may be wrong: Windows often calls scripts plain text.
MEDIA_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
# Only from a folder of the same depth, where each url() means the same.
IMPORT = re.compile(rb'^@import "((?:\.\./\w+/)?[\w-]+\.css)";', re.MULTILINE)
# Comments and indentation, which are for whoever reads the source.
FOR_READERS = re.compile(rb"/\*.*?\*/\s*|^\s+", re.MULTILINE | re.DOTALL)


class StaticFile:
    """Held compressed, since most are the admin's and nobody asks for them."""

    def __init__(self, path: Path) -> None:
        content = _style_sheet(path) if path.suffix == ".css" else path.read_bytes()
        self.compressed = gzip.compress(content, compresslevel=6, mtime=0)
        self.digest = hashlib.sha256(content).hexdigest()[:16]
        self.media_type = MEDIA_TYPES.get(path.suffix, "text/plain")
        self.is_text = self.media_type.startswith("text/") or path.suffix in (".svg", ".json")

    @property
    def content(self) -> bytes:
        return gzip.decompress(self.compressed)


def find(name: str) -> StaticFile | None:
    if not settings.DEBUG:
        return _files().get(name)
    path = _paths().get(name)
    return StaticFile(path) if path else None


@cache
def fingerprint() -> str:
    listing = "".join(f"{name} {file.digest}\n" for name, file in sorted(_files().items()))
    return hashlib.sha256(listing.encode()).hexdigest()[:8]


class FingerprintStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) if settings.DEBUG else _address(f"{fingerprint()}/{name}")


@lru_cache(maxsize=512)
def _address(name: str) -> str:
    """Remembered, because each push of a whole table asks for a dozen."""
    return StaticFilesStorage().url(name)


def _style_sheet(path: Path) -> bytes:
    """Other people's sheets go out as they came, with their licences."""
    content = _with_imports(path)
    return FOR_READERS.sub(b"", content) if path.match("games/css/*/*.css") else content


def _with_imports(sheet: Path) -> bytes:
    """Each is put in place, which saves a page a request."""
    return IMPORT.sub(
        lambda name: _with_imports(sheet.parent / name[1].decode()), sheet.read_bytes()
    )


@cache
def _files() -> dict[str, StaticFile]:
    """Read once, so that what is served always matches the fingerprint."""
    return {name: StaticFile(path) for name, path in _paths().items()}


def _paths() -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            paths.setdefault(PurePath(name).as_posix(), Path(storage.path(name)))
    return paths
