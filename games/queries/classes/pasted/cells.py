"""Cuts a paste into lines and cells, and takes off what is no part of a name."""

import csv
import re
import unicodedata

_SIGNS = str.maketrans(
    dict.fromkeys("，、،﹐､", ",") | dict.fromkeys("；؛", ";") | dict.fromkeys("“”„", '"')
)
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and the Indic scripts
_QUOTED = re.compile(r'(?:^|(?<=[\t,;]))"(?:[^"]|"")*"(?=[\t,;]|$)', re.MULTILINE)
_GAP = re.compile(r"(?<=[^\s,;.)]) {2,}(?=\S)")
_MAIL = r"[^\s<>,;\"@()]{1,64}@[^\s<>,;\"@()]+\.\w+"
_BRACKETED_MAIL = re.compile(rf"<(?:mailto:)?{_MAIL}>")
_MAIL_FIELD = re.compile(r"^(?:to|cc|bcc|para|à) ?: *", re.IGNORECASE)
_PRIVATE = re.compile(
    rf"[<(]?{_MAIL}[>)]?|\(?\b\d{{1,4}}[/.-]\d\d?[/.-]\d{{1,4}}\b\)?|\b\d{{5,}}\b"
)
_MARKER = re.compile(
    r"^(?:[>•◦▪■●○‣⁃·・*+☐☑✓✔➢➤→①-⑳–—-]+ ?|\[[ x]?\] ?|[a-z]\) |[a-z]\. (?=[A-Z])"
    r"|[#(（]?\d{1,3}(?: ?[.)）．:º°–-]+ ?| ))+(?=\D)"
)
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)] ?[^\W\d])")
_FIGURES = re.compile(r"[\d\W_]*")
_DATE_IN_WORDS = re.compile(r"\d\d?\w{0,2}[ -](?:de )?\w+\.?[ -](?:de )?\d{2,4}|\w+ \d\d?,? \d{4}")


def lines_of(text: str) -> list[str]:
    """Blank ones are kept. A mail's recipients get a line each."""
    text = "\n".join(unicodedata.normalize("NFC", text).translate(_SIGNS).splitlines())
    text = _QUOTED.sub(_on_one_line, "".join(map(_visible, text)))
    lines = [line.strip(" ") for line in text.split("\n")]
    # A table copied from a PDF has only spaces between its columns.
    filled = [line for line in lines if line]
    if "\t" not in text and sum(bool(_GAP.search(line)) for line in filled) > len(filled) / 2 > 1:
        lines = [_GAP.sub("\t", line) for line in lines]
    return [part for line in lines for part in _entries(re.sub(" +", " ", line))]


def separator_of(line: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "q", line)
    if "\t" not in unquoted and (" | " in unquoted or unquoted.startswith("|")):
        return "|"
    return next((sign for sign in "\t;" if sign in unquoted), ",")


def cells_of(line: str, separator: str) -> list[str]:
    if line.count('"') % 2:  # a quote that never closes would swallow the names after it
        line = line.replace('"', "")
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = line.split(separator)
    return [_unquoted(" ".join(cell.split())) for cell in cells]


def is_marked(line: str) -> bool:
    """With a number or a bullet."""
    return bool(_MARKER.match(" ".join(line.split())))


def name_in(cell: str) -> str:
    """Without its number, bullet, address, date or id. Empty if that is all that it has."""
    if _DATE_IN_WORDS.fullmatch(cell):
        return ""
    name = _MARKER.sub("", " ".join(_PRIVATE.sub("", cell).split()))
    name = _unquoted(name.strip(" ,;*–—-"))
    has_picture = any(unicodedata.category(c) == "So" for c in name)
    return "" if _FIGURES.fullmatch(name) and not has_picture else name


def is_blank(text: str) -> bool:
    """Or only a ruled line, or a row of empty cells."""
    return not text.strip(" \t,;|\"'`=_*:.•–—-")


def _visible(character: str) -> str:
    if character.isprintable() or character in "\t\n" + _JOINERS:
        return character
    return "" if unicodedata.category(character) == "Cf" else " "


def _on_one_line(quoted: re.Match[str]) -> str:
    """A spreadsheet quotes a cell that has a line break. A whole list in quotes is no cell."""
    around = quoted.string[: quoted.start()][-1:] + quoted.string[quoted.end() :][:1]
    return quoted[0].replace("\n", " ") if around.strip("\n") else quoted[0]


def _entries(line: str) -> list[str]:
    if "\t" in line:
        return [line]
    line = _MAIL_FIELD.sub("", line)
    if re.match(r"\d{1,3}[.)]", line):
        return _NEXT_NUMBER.split(line)
    if not _BRACKETED_MAIL.search(line):
        return [line]
    ended = re.sub(rf"(?<=[^ ,;]) ?{_BRACKETED_MAIL.pattern}[ ,;]*", "\n", line)
    return re.sub(rf"({_MAIL}) ?[,;] ?", "\\1\n", ended).rstrip("\n").split("\n")


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "‘’", "«»", "「」"):
        return cell[1:-1].strip()
    return cell
