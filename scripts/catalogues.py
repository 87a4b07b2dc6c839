"""Updates each language's django.po from the source, and compiles it to django.mo."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from copy import deepcopy
from pathlib import Path

import django
import polib
from django.conf import settings
from django.utils.translation import to_locale

ROOT = Path(__file__).resolve().parents[1]
LOCALE = ROOT / "games" / "locale"
DJANGO = Path(django.__file__).parent
SOURCES = ("games", "templates", "trash_site")
LINE_WIDTH = 100


class CatalogueError(Exception):
    pass


def languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != "en"]


def po_path(language: str, folder: Path = LOCALE) -> Path:
    return folder / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(path: Path) -> polib.POFile:
    try:
        return polib.pofile(path.read_text("utf-8"), wrapwidth=LINE_WIDTH)
    except (OSError, UnicodeError) as error:
        raise CatalogueError(f"Cannot read {path}: {error}") from error


def key(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def plural_forms(language: str) -> str:
    """Django's own, so that its catalogue and ours count in the same way."""
    for code in (language, language.partition("-")[0]):
        if (path := po_path(code, DJANGO / "conf" / "locale")).exists():
            return read(path).metadata["Plural-Forms"]
    raise CatalogueError(f"Django has no catalogue for {language!r}. Check settings.LANGUAGES.")


def count_forms(rule: str) -> int:
    return int(rule.partition(";")[0].partition("=")[2])


def extract(root: Path = ROOT) -> polib.POFile:
    """Every marked message. It works on a copy, because makemessages writes beside templates."""
    if not shutil.which("xgettext"):
        raise CatalogueError("Finding messages needs gettext (on Debian: apt-get install gettext).")
    with tempfile.TemporaryDirectory() as scratch:
        skipped = shutil.ignore_patterns("locale", "static", "__pycache__")
        for name in SOURCES:
            shutil.copytree(root / name, Path(scratch, name), ignore=skipped)
        template = Path(scratch, "locale", "django.pot")
        template.parent.mkdir()
        options = "--locale=en --keep-pot --add-location=file --extension=html,txt,py"
        result = subprocess.run(
            [sys.executable, "-m", "django", "makemessages", *options.split()],
            cwd=scratch,
            env={name: os.environ[name] for name in os.environ.keys() - {"DJANGO_SETTINGS_MODULE"}},
            capture_output=True,
            text=True,
        )
        if result.returncode:
            raise CatalogueError(result.stderr.strip())
        return read(template)


def updated(old: polib.POFile, messages: polib.POFile, language: str) -> polib.POFile:
    """A translation is kept only for the very same English: nothing is guessed or left over."""
    rule = plural_forms(language)
    new = polib.POFile(wrapwidth=LINE_WIDTH)
    new.header = old.header or "Model-made. docs/development/languages.md says how to correct it."
    new.metadata = {
        "Project-Id-Version": "trash-site",
        "Language": to_locale(language),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": rule,
    }
    known = {key(entry): entry for entry in old if not entry.obsolete}
    for entry in map(deepcopy, messages):
        before = known.get(key(entry), polib.POEntry())
        entry.msgstr, entry.tcomment = before.msgstr, before.tcomment
        if entry.msgid_plural:
            forms = range(count_forms(rule))
            entry.msgstr_plural = {form: before.msgstr_plural.get(form, "") for form in forms}
        entry.flags = [flag for flag in entry.flags if flag != "fuzzy"] + ["fuzzy"] * before.fuzzy
        # gettext puts a rule between the comments of a message that is used in several folders.
        comments = [line for line in entry.comment.splitlines() if not line.startswith("#-#-#")]
        entry.comment = "\n".join(comments)
        new.append(entry)
    return new


def update(language: str, messages: polib.POFile, folder: Path = LOCALE) -> None:
    path = po_path(language, folder)
    catalogue = updated(read(path) if path.exists() else polib.POFile(), messages, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(catalogue), "utf-8", newline="\n")


def compile_catalogue(path: Path) -> polib.POFile:
    catalogue = read(path)
    path.with_suffix(".mo").write_bytes(catalogue.to_binary())
    return catalogue


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/translations", description=__doc__)
    parser.add_argument("--compile", action="store_true", help="only compile; needs no gettext")
    only_compile = parser.parse_args().compile
    # The real settings would make a data folder.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    try:
        messages = None if only_compile else extract()
        for language in languages():
            if messages is not None:
                update(language, messages)
            catalogue = compile_catalogue(po_path(language))
            done = len(catalogue.translated_entries())
            print(f"{po_path(language).relative_to(ROOT)}: {done} of {len(catalogue)} translated")
    except CatalogueError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
