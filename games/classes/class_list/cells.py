"""What one cell holds."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

# The words behind the first guess. The sets hold them as `words_of` gives them.


def words_of(text: str) -> list[str]:
    """In small letters, with no accents or punctuation. "givenName" is two words."""
    letters = unicodedata.normalize("NFD", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def is_given_name(text: str) -> bool:
    return not GIVEN.isdisjoint(words_of(text)[:1])


def _set(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


# A heading is made of HEADING and FILLER alone, so "Parent name" and "Last login" are none.
FIRST = _set("""first firstname forename forenames given givenname
    prénom prénoms nombre nombres Vorname voornaam имя 名""")
LAST = _set("""last lastname surname surnames family familyname second apellido apellidos nom noms
    Nachname Familienname achternaam cognome sobrenome фамилия 姓""")
PREFERRED = _set("preferred chosen known nickname usage usuel")
PUPIL = _set("""student students pupil pupils child children learner learners player players alumno
    alumna alumnos alumnado estudiante estudiantes élève élèves enfant enfants Schüler""")
FILLER = _set("""s a l d y e et and of as de del la legal initial primer segundo paterno materno
    christian famille naissance 1 2 1er 1º 2º""")
HEADING = (
    FIRST
    | LAST
    | PREFERRED
    | PUPIL
    | _set("""name names full fullname display complet
    completo nome naam ФИО 姓名 氏名 이름 الاسم""")
)

ROLE = _set("role roles rol type tipo profil perfil fonction cargo position job title")
STAFF = _set("""teacher teachers editingteacher aide assistant ta staff administrator admin
    principal instructor tutor tutora owner organizer organiser proctor parent guardian profesor
    profesora docente maestro maestra enseignant enseignante professeur maîtresse ATSEM AESH""")
HONORIFIC = _set("mr mrs ms miss mx dr sr sra srta mme mlle madame monsieur")
# "Date: 3 May" is about the list, where "Group 2: Cy" is part of it.
ABOUT = _set("date from subject sent class school room total fecha asunto clase objet classe")
TITLE = ABOUT | _set("""list roster register grade year group team table term kindergarten
    reception attendance exported printed report export boys girls points average test age lista
    listado curso grupo grado aula colegio primaria liste groupe école année effectif moyenne CE1
    CE2 CM1 CM2 hi hello dear thanks regards hola gracias saludos bonjour merci cordialement""")
CATEGORY = _set("""m f x h male female boy girl masculino femenino hombre mujer masculin féminin
    garçon fille yes no y n sí oui non true false present absent active none 男 女""")
NOTE = re.compile(
    r"(?i:all?[eé]rg|asthm|diab[eéè]t|epi-?pen|[eé]pilep|inhaler|gluten|lactos|intol[eé]ran|vegan"
    r"|v[eé]g[eé]tar|co?el[ií]ac|autis|d[iy]slex|medica|peanut|dairy|halal|glasses|(nut|egg)s?\b)"
    r"|(EAL|ELL|ESL|IEP|FSM|ADHD|TDAH|ASD|EHCP|SEND|NEE)\b"
)
PARTICLES = _set("""de del della la las los le du da das do dos di van von der den ten ter te zu af
    bin binti bint ibn al el y e i""")
# Only for telling a column of first names from one of surnames, so none is a common surname.
GIVEN = _set("""Aaliyah Aaron Abby Abigail Ada Adam Adèle Adrián Ahmed Aiden Aisha Alba Alejandro
    Alex Alexander Alfie Alice Álvaro Amara Amelia Amélie Amir Amy Ana Andrea Andrew Ann Anna Anne
    Antoine Antonio Archie Aria Arthur Ava Bea Bella Ben Benjamin Beth Bo Bob Bruno Caleb Camila
    Camille Cara Carla Carlos Carmen Carol Cat Charlie Charlotte Chloé Chris Clara Claudia Cleo Cy
    Daisy Dan Daniel Daniela Dave David Dev Di Diego Dylan Ed Eleanor Elena Eli Elijah Elizabeth
    Ella Ellie Emily Emma Enzo Eric Ethan Eva Eve Evelyn Evie Fatima Fay Felix Finn Florence Fred
    Freddie Freya Gabriel George Grace Gus Hana Hannah Harry Hassan Henry Hugo Ian Inès Iris Isaac
    Isabel Isabella Isla Ivan Ivy Jack Jacob Jade Jake Jane Javier Jean Jeanne Jo Joe John Jorge
    José Joseph Joshua Juan Jules Julia Julie Juliette Kai Kate Laura Layla Léa Leah Léo Levi Liam
    Lily Lina Logan Lola Louis Louise Luc Luca Lucas Lucía Lucy Luis Luke Luna Manon Manuel Marco
    María Marie Mario Mark Marta Martina Mary Mateo Matthew Max Maya Mei Mia Michael Miguel Mila
    Mohamed Muhammad Nathan Nina Noah Nora Olga Oliver Olivia Omar Oscar Pablo Paul Paula Pedro
    Peter Pierre Poppy Priya Raphaël Rosa Ruby Sam Samuel Santiago Sara Sarah Sebastian Sofía
    Sophia Sophie Théo Tim Tom Valentina Valeria Victor William Yusuf Zara Zoé""")


LONGEST_CELL = 300  # characters. The rest is not read, which bounds the work below

MARKER = re.compile(
    r"^(?:[>•◦▪■●○‣⁃·・*+☐☑✓✔➢➤→①-⑳–—-] ?|\[[ x]?\] ?|[a-z]\) |[a-z]\. (?=[A-Z])"
    r"|[#(（]?\d{1,3}(?: ?[.)）．:º°–-]++ ?| ))++(?=\D)"
)
_PRIVATE = re.compile(r"(?<!\S)[^\s@]++@\S+|\(?\b\d{1,4}[/.-]\d\d?[/.-]\d{1,4}\b\)?|\b\d{5,}\b")
# What follows a dash, a colon or a bracket, unless it is as short as the "(2)" of a namesake.
_ASIDE = re.compile(r" [–—-] |[:：]|[(\[（](?![^)]{1,3}\)$)|\((?=[A-Z]{2}|nut|egg)")
_NO_NAME = re.compile(r"[\d -@\[-`{-~]*")  # only digits and signs
_CODE = re.compile(r"(?!\D{2,}\d\d?\)?$).*\d|(SEN|PP|PAI)$")  # but "Mia 2" is a name
_TITLE = re.compile(r":$|\b20\d\d\b|^#|^```|^sep=|^page \d|[一二三四五六\d][年班組]|名单", re.I)


class CellKind(Enum):
    NAME = auto()
    STAFF = auto()
    TITLE = auto()  # or a heading, a greeting or a sentence
    OTHER = auto()


class Heading(Enum):
    FIRST = auto()
    LAST = auto()
    WHOLE = auto()
    TURNED = auto()  # the whole name, with the surname first
    PUPIL = auto()  # "Student", which may also head a column of ids


class Cell(NamedTuple):
    text: str = ""
    name: str = ""  # without its number, bullet, address, date, id or note
    note: str = ""
    kind: CellKind = CellKind.OTHER


def tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", " ".join(typed.split())[:LONGEST_CELL])


def read_cell(typed: str) -> Cell:
    if not (text := tidy(typed)):
        return Cell()
    name, note = _name_and_note(text)
    words, after = words_of(name), words_of(note)
    if STAFF.intersection(words[-1:]) and note and ":" in text:  # "Teacher: Jo Gray"
        return Cell(text, note, name, CellKind.STAFF)
    is_sentence = len(words) == 1 and len(after) > 2 and f"{name} {note}" in text
    is_wordy = (
        (is_sentence and not NOTE.search(note)) or TITLE.intersection(words)
    ) and not is_given_name(name)
    if is_wordy or heading_of(name) or _TITLE.search(name + ":" * text.endswith(":")):
        return Cell(text, name, note, CellKind.TITLE)
    if names_staff(note) or (words[1:] and words[0] in HONORIFIC):
        return Cell(text, name, note, CellKind.STAFF)
    is_other = _CODE.match(name) or NOTE.match(name) or STAFF.issuperset(words or "?")
    return Cell(text, name, note, CellKind.NAME if name and not is_other else CellKind.OTHER)


def heading_of(text: str) -> Heading | None:
    words = [word for word in words_of(text.partition("(")[0]) if word not in FILLER]
    if not words or not HEADING.issuperset(words):
        return None
    if PUPIL.issuperset(words):  # but "Pupil 1" and "Child A" stand for children
        return None if re.search(r"(\d|\s\w)$", text) else Heading.PUPIL
    parts = [word in LAST for word in words if word in FIRST or word in LAST]
    if len(set(parts)) == 1 and not {"complet", "completo"}.intersection(words):
        return Heading.LAST if parts[0] else Heading.FIRST
    if not parts and PREFERRED.intersection(words):
        return Heading.FIRST
    return Heading.TURNED if parts[1:] and parts[0] else Heading.WHOLE


def names_staff(text: str) -> bool:
    words = words_of(text)
    return len(words) < 4 and not STAFF.isdisjoint(words)


def is_small(word: str) -> bool:
    """As no word of a name is, where names have their capitals."""
    return word.islower() and word not in PARTICLES


def _name_and_note(cell: str) -> tuple[str, str]:
    text = MARKER.sub("", " ".join(_PRIVATE.sub("", cell).split())).strip(" ,;*–—-")
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "‘’", "«»"):
        text = text[1:-1].strip()
    words = _ASIDE.split(text, maxsplit=1)[0].split()
    small = [is_small(word) and not words[0].islower() for word in words]
    notes = (n for n in range(1, len(words)) if NOTE.match(words[n]) or sum(small[n : n + 2]) > 1)
    name = " ".join(words[: next(notes, None)])
    note = text[len(name) :].strip(" :：–—-()[]")
    return "" if _NO_NAME.fullmatch(name) else name.rstrip(" ,;"), note
