"""What can be wrong with a catalogue. Each fault is one line."""

import re

from scripts import catalogues

HOLE = re.compile(r"%\(\w+\)[-+#0-9.]*[a-z]|\{[A-Za-z_]\w*\}")
UNNAMED_HOLE = re.compile(r"%[-+#0-9.]*[sdifr]|\{\d*\}")
TAG = re.compile(r"</?[a-z][^<>]*>")


def is_gender(entry):
    return (entry.msgctxt or "").startswith("gender of ")


def against_source(catalogue, messages):
    have, need = ({catalogues.key(e): e for e in each} for each in (catalogue, messages))
    return [
        *(_line("missing", entry) for key, entry in need.items() if key not in have),
        *(_line("stale", entry) for key, entry in have.items() if key not in need),
    ]


def in_catalogue(path, language):
    catalogue, rule = catalogues.read(path), catalogues.plural_forms(language)
    found = [
        _line(fault, entry)
        for entry in catalogue
        for fault in dict.fromkeys(_in_entry(entry, catalogues.count_forms(rule)))
    ]
    if catalogue.metadata.get("Plural-Forms") != rule:
        found.append("plural rule: it is not Django's")
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or compiled.read_bytes() != catalogue.to_binary():
        found.append("not compiled: run scripts/translations --compile")
    return found


def _in_entry(entry, forms):
    if entry.obsolete:
        yield "stale"
    if entry.fuzzy:
        yield "fuzzy"
    if UNNAMED_HOLE.search(f"{entry.msgid} {entry.msgid_plural}".replace("%%", "")):
        yield "unnamed placeholder"
    if is_gender(entry) and entry.msgstr not in ("masculine", "feminine"):
        yield "not a gender"
    if not entry.msgid_plural:
        yield from _in_text(entry.msgstr, entry.msgid)
        return
    # The first form may need the number where English has none: in French it serves for 0 too.
    yield from _in_text(entry.msgstr_plural.get(0, ""), entry.msgid, entry.msgid_plural)
    for form in range(1, forms):
        yield from _in_text(entry.msgstr_plural.get(form, ""), entry.msgid_plural)


def _in_text(text, *english):
    if not text.strip():
        yield "untranslated"
        return
    if _holes(text) not in map(_holes, english):
        yield "placeholders differ"
    if _tags(text) not in map(_tags, english):
        yield "tags differ"
    if not _is_nested(text) and all(map(_is_nested, english)):
        yield "tags out of order"
    for sign in '"<>&%{}':
        if sign in _prose(text) and not any(sign in _prose(each) for each in english):
            yield f"stray {sign}"


def _holes(text):
    return set(HOLE.findall(text.replace("%%", "")))


def _tags(text):
    return sorted(TAG.findall(text))


def _is_nested(text):
    opened = []
    for slash, name in re.findall(r"<(/?)([a-z]\w*)", text):
        if not slash and name not in ("br", "img", "wbr"):
            opened.append(name)
        elif slash and (not opened or opened.pop() != name):
            return False
    return not opened


def _prose(text):
    return HOLE.sub("", TAG.sub("", text.replace("%%", "")))


def _line(fault, entry):
    context = f" [{entry.msgctxt}]" if entry.msgctxt else ""
    return f"{fault}: {entry.msgid!r}{context}"
