"""A made-up language: English, with ⟦marks⟧ around each message and ⟪others⟫ around its holes.

What fills a hole must be marked in its turn, or be a name, so a glued fragment shows too.
"""

import json
import re
from html.parser import HTMLParser

import polib

from scripts import catalogues
from tests.words.faults import HOLE, TAG, UNNAMED_HOLE, is_gender

CODE = "en-xa"
# Months, "3 days ago" and the errors of forms come from these.
DJANGOS_OWN = ("conf", "contrib/auth", "contrib/humanize")

_MARK = re.compile("([⟦⟧⟪⟫])")
_PART = re.compile(f"({TAG.pattern}|%%)|{HOLE.pattern}|{UNNAMED_HOLE.pattern}")
# Addresses, a {hole} that a script will fill, and names that are the same everywhere.
_NOT_WORDS = r"https?://\S+|^\{\w+\}$|\S+@\S+|\b(?:Trash|English|Español|Français|testserver)\b"
_SPOKEN = {"alt", "title", "placeholder", "label"} | {
    f"aria-{name}" for name in ("label", "valuetext", "description", "roledescription")
}
_SPOKEN_META = re.compile(r"description|(og|twitter):(title|description|site_name|image:alt)")
_ADDRESSES = {"href", "src", "action", "formaction", "hx-get", "hx-post"}
_VOID = {"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_PLAIN_TEXT = {"title", "option", "textarea"}


def marked(text):
    return f"⟦{_PART.sub(lambda part: part[1] or f'⟪{part[0]}⟫', text)}⟧"


def write_catalogue(messages, folder):
    djangos = (catalogues.po_path("en", catalogues.DJANGO / app / "locale") for app in DJANGOS_OWN)
    entries = [*(entry for path in djangos for entry in catalogues.read(path)), *messages]
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    for (context, one), entry in {(e.msgctxt, e.msgid): e for e in entries}.items():
        made = polib.POEntry(msgctxt=context, msgid=one, msgid_plural=entry.msgid_plural)
        if entry.msgid_plural:
            made.msgstr_plural = {0: marked(one), 1: marked(entry.msgid_plural)}
        else:
            made.msgstr = one if is_gender(entry) else marked(one)
        catalogue.append(made)
    path = catalogues.po_path(CODE, folder).with_suffix(".mo")
    path.parent.mkdir(parents=True)
    path.write_bytes(catalogue.to_binary())


class Reader(HTMLParser):
    """Collects in `found` what would stay English, and what would change but must not.

    `names` may stand in a hole, and wherever HTML has no room for translate="no".
    """

    def __init__(self, names=()):
        super().__init__()
        self.found, self._elements, self._marks = [], [], []
        longest_first = map(re.escape, sorted(names, key=len, reverse=True))
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join([*longest_first, '[AJQK]'])})(?!\w)")

    def handle_starttag(self, tag, attributes):
        values = {name: value or "" for name, value in attributes}
        is_exempt = {"no": True, "yes": False}.get(values.get("translate"), self._is_exempt)
        for name, value in values.items():
            if name == "data-plan":  # the help's sentences, which a script shows and says
                said = (count["words"] for count in json.loads(value)["counts"])
                self.found += [words for each in said for words in self.unmarked(each)]
            elif (name.startswith("data-") or name in _ADDRESSES) and _has_marks(value):
                self.found.append(f"translated {name}: {value}")
            elif _is_spoken(tag, name, values) and not is_exempt:
                self.found += [f"{name}: {words}" for words in self.unmarked(value)]
        if tag not in _VOID:
            self._elements.append((tag, is_exempt or tag in ("script", "style")))

    def handle_endtag(self, tag):
        if tag in (tags := [name for name, _ in self._elements]):
            del self._elements[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data):
        is_plain = bool(self._elements) and self._elements[-1][0] in _PLAIN_TEXT
        words = self._unmarked(data, self._marks, is_plain)
        if not self._is_exempt:
            self.found += words

    def unmarked(self, plain_text):
        return self._unmarked(plain_text, [], is_plain=True)

    @property
    def _is_exempt(self):
        return bool(self._elements) and self._elements[-1][1]

    def _unmarked(self, text, marks, is_plain):
        found = []
        for part in _MARK.split(text):
            if part in ("⟦", "⟪"):
                marks.append(part)
            elif part in ("⟧", "⟫"):
                del marks[-1:]
            elif marks[-1:] != ["⟦"] and part.strip():
                rest = self._names.sub("", part) if marks or is_plain else part
                if re.search(r"[^\W\d_]", re.sub(_NOT_WORDS, "", rest)):
                    found.append(" ".join(part.split()))
        return found


def _has_marks(value):
    return _MARK.search(value) or "%E2%9F%A6" in value.upper()


def _is_spoken(tag, name, values):
    if (tag, name) == ("meta", "content"):
        return _SPOKEN_META.fullmatch(values.get("name") or values.get("property", ""))
    if (tag, name) == ("input", "value"):
        return values.get("type") in ("submit", "button")
    return name in _SPOKEN


def offences(html, names=()):
    reader = Reader(names)
    reader.feed(html)
    reader.close()
    return reader.found
