"""Words that say what a cell is. They are listed as `words_of` gives them."""

import re
import unicodedata
from enum import Enum, auto


class Heading(Enum):
    FIRST = auto()
    LAST = auto()
    NAME = auto()  # whichever part the other columns leave, or all of it
    PUPIL = auto()  # "Student", which may also head a column of ids


def words_of(text: str) -> list[str]:
    """In small letters, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare))


def _set(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


_PUPIL = _set("""student students pupil pupils child children learner learners player players kids
    alumno alumna alumnos alumnas alumnado estudiante estudiantes jugador jugadores niños élève
    élèves enfant enfants joueur joueurs Schüler aluno alunos ученик 学生 生徒 الطالب""")
_FILLER = _set("s of the legal de del du la l d a o y et and e 1 2 1er 1º 2º")
_HEADINGS = {
    Heading.FIRST: _set("""first firstname firstnames forename forenames given givenname fname
        christianname givennames prénom prénoms primernombre nombrepila Vorname voornaam имя 名
        الاسمالأول"""),
    Heading.LAST: _set("""last lastname lastnames surname surnames familyname lname secondname
        lastinitial apellido apellidos primerapellido segundoapellido apellidopaterno
        apellidomaterno nomfamille Nachname Familienname achternaam cognome sobrenome apelido
        фамилия 姓 성 اللقب اسمالعائلة"""),
    Heading.NAME: _set("""name names fullname displayname firstlastname lastfirst firstlast
        lastnamefirstname firstnamelastname surnameforename namesurname nombre nombres
        nombrecompleto nombreapellido nombreapellidos apellidosnombre apellidosnombres nom noms
        nomcomplet nomprénom prénomnom nomsprénoms nome naam ФИО 姓名 名字 氏名 名前 이름 성명
        الاسم اسم שם नाम όνομα"""),
}
_TITLE = _set("""class classes classroom list roster register grade year room school group team
    table total term teacher kindergarten reception attendance exported printed generated report
    export sheet boys girls clase lista listado curso grupo grado aula colegio escuela primaria
    infantil maestro maestra profesor profesora niñas classe liste groupe école année effectif
    maternelle enseignant enseignante maîtresse garçons filles CE1 CE2 CM1 CM2 Klasse turma класс
    список الصف قائمة age edad""")
_TITLE_IN_ANY_SCRIPT = re.compile(
    r"\b20\d\d\b|^#|^```|^sep=|^page \d|[一二三四五六\d][)）]?[年班組반]|名单|名單|名簿|명단",
    re.IGNORECASE,
)
_GREETING = _set("""hi hello dear thanks regards cheers sincerely hola gracias saludos bonjour
    merci cordialement""")
_ABOUT_THE_LIST = _set("""teacher teachers date from subject sent total room school year term
    maestro maestra profesor profesora tutor tutora fecha de asunto enseignant enseignante
    maîtresse objet école effectif""")
_HONORIFIC = _set("mr mrs ms miss mx dr sr sra srta mme mlle madame monsieur")
_CATEGORY = _set("""m f x h male female boy girl masculino femenino hombre mujer niño chico chica
    masculin féminin garçon fille yes no y n sí oui non true false present absent 男 女""")
EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af ]+")
PARTICLES = _set("de del la las los le du da das do dos di van von der den ten bin bint al el y e")
SUFFIXES = _set("jr sr ii iii iv")
# Only for telling a column of first names from one of surnames, so none is a common surname.
_GIVEN = _set("""Aaliyah Aaron Abby Abigail Ada Adam Adèle Adrián Ahmed Aiden Aisha Alba Alejandro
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


def heading_of(cell: str) -> Heading | None:
    """What a column under this heading holds, if it is part of a pupil's name."""
    words = words_of(re.sub(r"\(.*?\)", "", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)))
    telling = "".join(word for word in words if word not in _PUPIL and word not in _FILLER)
    if not telling:
        # "Pupil 1" and "Child A" stand for children.
        is_heading = _PUPIL.intersection(words) and not re.search(r"(\d|\s\w)$", cell)
        return Heading.PUPIL if is_heading else None
    return next((heading for heading, known in _HEADINGS.items() if telling in known), None)


def is_title(cell: str) -> bool:
    """A title, a heading, a greeting or a sentence."""
    words = words_of(cell)
    small = [word for word in cell.split() if word.islower() and word not in PARTICLES]
    return bool(
        cell.endswith((":", "："))
        or (_TITLE.intersection(words) and not is_given_name(cell))
        or _TITLE_IN_ANY_SCRIPT.search(cell)
        or _GREETING.intersection(words[:1] + words[-1:])
        or (len(small) >= 3 and (len(words) > 4 or not cell.islower()))
        or heading_of(cell)
    )


def labels_no_children(label: str) -> bool:
    """As "Teacher" does in "Teacher: Jo Bloggs"."""
    return " ".join(words_of(label)) in _ABOUT_THE_LIST


def is_grown_up(cell: str) -> bool:
    return bool(_HONORIFIC.intersection(words_of(cell)[:1]))


def is_category(cell: str) -> bool:
    """A gender, or a yes or no."""
    return " ".join(words_of(cell)) in _CATEGORY


def is_given_name(cell: str) -> bool:
    return bool(_GIVEN.intersection(words_of(cell)[:1]))
