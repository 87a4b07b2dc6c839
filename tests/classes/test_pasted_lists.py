"""The reader of class lists, with no database."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.names import MAX_NAME_LENGTH
from games.queries.classes.pasted.listing import Reading
from games.queries.classes.pasted.reader import read_list

THREE = ["Ann", "Ben", "Cy"]
TWO = ["Ann Lee", "Ben Ray"]
PLAIN = [
    *(
        "Zoë",
        "O'Brien",
        "D’Arcy",
        "Jean-Luc",
        "Mary Ann",
        "AJ",
        "ann",
        "Sam B.",
        "Ann Sm.",
        "Mia 2",
    ),
    *("Pupil 7", "Child A", "Kid01", "A. Smith", "May", "Ann Page", "Nina", "Grace Lista", "X"),
    *("José Ortega y Gasset", "Nguyễn Thị Ánh", "李明", "さくら", "김민준", "محمد", "وليد", "שרה"),
    *(
        "Иван",
        "Σοφία",
        "प्रिया",
        "علی\u200cرضا",
        'Bob "Bobby" Ray',
        "Mia (big)",
        "<b>Bo</b>",
        "=SUM(A1)",
    ),
]


def names(text):
    return read_list(text).names


@pytest.mark.parametrize(
    "text",
    [
        *("Ann\nBen\nCy", "\ufeffAnn\r\nBen\r\nCy\r\n", "Ann\rBen\u2028Cy", "Ann\n\nBen\nCy"),
        *(" Ann\u00a0\n\u200bBen\t\n\n\n\u200fCy", "Ann,\nBen,\nCy", "ANN\nBEN\nCY"),
        *("Ann, Ben, Cy", "Ann,Ben,Cy,", "Ann; Ben; Cy", "Ann\tBen\tCy", "Ann, Ben; Cy"),
        *("Ann, Ben\nCy", "Ann、Ben，Cy", "Ann، Ben؛ Cy", "Ann | Ben | Cy"),
        *("Ann, Ben and Cy.", "Ann, Ben, and Cy", "Ann, Ben y Cy", "Ann, Ben et Cy"),
        *("Ann, Ben & Cy", "Ann\nBen\nand Cy", "Ann and Ben and Cy"),
        *("1. Ann\n2) Ben\n(3) Cy", "1 Ann\n2 Ben\n3 - Cy", "1.Ann\n2.Ben\n3.Cy"),
        *("1.\tAnn\n2.\tBen\n3.\tCy", "1. Ann 2. Ben 3. Cy", "1. Ann, 2. Ben, 3. Cy"),
        *("• Ann\n- Ben\n* Cy", "\uf0b7\tAnn\n\uf0b7\tBen\n\uf0b7\tCy", "a) Ann\nb) Ben\nc) Cy"),
        *("1、Ann\n2、Ben\n3、Cy", "١. Ann\n٢. Ben\n٣. Cy", "> Ann\n> Ben\n> Cy"),
        *("\"Ann\"\n“Ben”\n'Cy'", '"Ann","Ben","Cy"', '"Ann\nBen\nCy"', '"Ann, Ben, Cy'),
        *("Name\nAnn\nBen\nCy", "Students:\n-----\nAnn\nBen\nCy", "Names: Ann, Ben, Cy"),
        "Hi Jo,\n\nHere is the list you asked for:\nAnn, Ben and Cy\n\nThanks",
        "Group 1: Ann, Ben\nGroup 2: Cy",
        "Ann\t7\tF\nBen\t6\tM\nCy\t6\tM",
        "Ann\tAge 7\nBen\tAge 6\nCy\tAge 6",
        "Student\tName\tParent name\n1\tAnn\tJo\n2\tBen\tAl\n3\tCy\tEd",
        "Name,Age,Name,Age\nAnn,6,Ben,7\nCy,6,,",
        "| Name | Age |\n|---|---|\n| Ann | 6 |\n| Ben | 6 |\n| Cy | 7 |",
    ],
)
def test_three_children_however_they_are_written(text):
    assert names(text) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "First name\tLast name\nAnn\tLee\nBen\tRay",
        "Surname,Forename\nLee,Ann\nRay,Ben",
        "student_id,lastName,firstName,DOB,Email\n7,Lee,Ann,2019-01-02,a@x.org\n8,Ray,Ben,,",
        "Nº;Apellidos;Nombre;Sexo\n1;Lee;Ann;F\n2;Ray;Ben;M",
        "Nom\tPrénom\tNé(e) le\nLEE\tAnn\t01/02/2019\nRAY\tBen\t03/04/2019",
        "Nom de l'élève;Prénom de l'élève\nLee;Ann\nRay;Ben",
        "Name;Vorname\nLee;Ann\nRay;Ben",
        "Name,First name\nAnn Lee,Ann\nBen Ray,Ben",
        "Last, First\nLee, Ann\nRay, Ben",
        'Student Name,Grade\n"Lee, Ann",1\n"Ray, Ben",1',
        'First,Last,Notes\nAnn,Lee,"Nuts,\nand milk"\nBen,Ray,',
        "First,Last\nAnn,Lee\n\nLast,First\nRay,Ben",
        "First,Last\nAnn,Lee\nBen Ray\nTotal: 2,",
        "ID   First name   Last name\n1   Ann   Lee\n2   Ben   Ray",
        *("Lee, Ann\nRay, Ben", "LEE, ANN\nRAY, BEN", "1. Lee, Ann\n2. Ray, Ben"),
        *("Lee, Ann; Ray, Ben", '"Lee, Ann","Ray, Ben"', "1\tLee, Ann\n2\tRay, Ben"),
        *("Ann\tLee\nBen\tRay", "Lee\tAnn\nRay\tBen", "Ann,Lee\nBen,Ray", "Ann Lee, Ben Ray"),
        *("LEE Ann\nRAY Ben", "Ann LEE\nBen RAY", "Ann Lee 01/02/2019\nBen Ray (b@x.org)"),
        "S001\tAnn\tLee\tF\t3 March 2019\tYear 1\nS002\tBen\tRay\tM\t4 May 2019\tYear 1",
        "To: Ann Lee <ann@x.org>, Ben Ray <ben@x.org>",
        '"Lee, Ann" <ann@x.org>, "Ray, Ben" <ben@x.org>',
        "Lee, Ann <ann@x.org>; Ray, Ben <ben@x.org>;",
    ],
)
def test_first_names_and_surnames(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("李明、王芳、张伟", ["李明", "王芳", "张伟"]),
        ("李明，王芳\n张伟，刘洋", ["李明", "王芳", "张伟", "刘洋"]),
        ("李明 王芳 张伟", ["李明", "王芳", "张伟"]),
        ("Ann Ben Cy Chidi Eva", [*THREE, "Chidi", "Eva"]),
        ("名\t姓\n太郎\t山田", ["山田 太郎"]),
        ("أحمد،سارة،وليد", ["أحمد", "سارة", "وليد"]),
        ("Nombre,Apellido 1,Apellido 2\nAna,Gil,Paz", ["Ana Gil Paz"]),
        ("Mia\nMia", ["Mia", "Mia"]),
        ("Ann\nMartin King, Jr.", ["Ann", "Martin King Jr."]),
        (
            "O'BRIEN\nMCDONALD\nJEAN-LUC\nTJ\nIŞIL",
            ["O'Brien", "McDonald", "Jean-Luc", "TJ", "Işıl"],
        ),
        ("Lee, Ann\nLee, Ben\nLee, Cy", ["Ann Lee", "Ben Lee", "Cy Lee"]),
        ("Ann,Lee,Oak\nBen,Ray,Oak\nCy,Fox,Oak", [*TWO, "Cy Fox"]),
        ("Alexandra Featherstonehaugh", ["Alexandra F."]),
        ("María José García Fernández", ["María José García F."]),
        ("Maximiliano Andrés de la Fuente", ["Maximiliano Andrés F."]),
        ("Abcdefghijk Lmnopqrstuvw", ["Abcdefghijk Lmnopqrstuvw"]),
        ("A" + "b" * 30, ["A" + "b" * 23]),
        ("ID,First name,Last name", []),
        (" \n,,\n", []),
    ],
)
def test_the_name_that_a_pupil_gets(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (
            "Mrs Gray's class 2026-27\nAnn\nBen\nCy\nTotal: 3",
            ["Mrs Gray's class 2026-27", "Total: 3"],
        ),
        ("Class 1B, Mrs Gray\nAnn\nBen\nCy", ["Class 1B", "Mrs Gray"]),
        ("Teacher: Jo Gray\nAnn\nBen\nCy", ["Teacher: Jo Gray"]),
        ("```csv\n1,Ann\nn/a,Ben\n3,Cy\n4,\n```", ["```csv", "n/a", "4"]),
        ("Sunflowers\n1. Ann\n2. Ben\n3. Cy", ["Sunflowers"]),
        ("Busy Bees\n\nAnn\nBen\nCy", ["Busy Bees"]),
        ("一年级二班\nAnn\nBen\nCy", ["一年级二班"]),
        ("Ann <a@x.org>, di@x.org, Ben <b@x.org>, Cy <c@x.org>", ["di@x.org"]),
        ("Oaks,\nID,Name\n1,Ann\n2,\n3,Ben\n4,Cy", ["Oaks", "2"]),
    ],
)
def test_what_is_skipped_is_told(text, skipped):
    listing = read_list(text)
    assert (listing.names, sorted(listing.leftovers.skipped)) == (THREE, sorted(skipped))


def test_the_header_and_the_dropped_columns_are_told():
    leftovers = read_list("ID,Name,Born\n1,Ann,2019").leftovers
    assert (leftovers.header, leftovers.columns) == (["ID", "Name", "Born"], ["ID", "Born"])
    assert read_list("7,Ann,F\n8,Ben,M").leftovers.columns == ["7", "F"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Ann, Ben", Reading.EACH),
        ("Ann, Ben\nCy, Di", Reading.EACH),
        ("Ann Lee, Ben Ray\nCy Fox, Di Orr", Reading.EACH),
        ("Okafor, Chidi\nNair, Tanvi", Reading.LAST_FIRST),
        ("García López, María José\nGil Paz, Juan Luis", Reading.LAST_FIRST),
        ("OKAFOR\tChidi\nNAIR\tTanvi", Reading.LAST_FIRST),
        ("Chidi\tOkafor\nTanvi\tNair", Reading.FIRST_LAST),
    ],
)
def test_a_list_in_doubt_has_a_guess_and_the_other_readings(text, guess):
    listing = read_list(text)
    assert (listing.guess, set(listing.readings)) == (guess, set(Reading))


def test_the_three_readings():
    assert read_list("Ann, Ben").readings == {
        Reading.EACH: ["Ann", "Ben"],
        Reading.FIRST_LAST: ["Ann Ben"],
        Reading.LAST_FIRST: ["Ben Ann"],
    }


@pytest.mark.parametrize("text", ["Ann\nBen", "Ann, Ben, Cy", "Ann and Ben", "Last,First\nLee,Ann"])
def test_a_clear_list_asks_nothing(text):
    assert len(read_list(text).readings) == 1


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "lists").iterdir()), ids=lambda path: path.name
)
def test_one_class_as_different_programs_save_it(path):
    assert names(path.read_bytes().decode()) == ["Ann Lee", "José Núñez", "Zoë O'Brien", "Ann Ray"]


@given(
    st.lists(st.sampled_from([name for name in PLAIN if name != "=SUM(A1)"]), min_size=1),
    st.sampled_from(
        ["{name}", "{number}. {name}", "- {name}", "{number}\t{name}", " {name}\u00a0"]
    ),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from(["", "\ufeff", "Class 1B\n", "Name\n", "Liste des élèves\n\n"]),
)
def test_one_name_a_line_gives_exactly_those_names(children, form, ending, top):
    lines = (form.format(name=name, number=n) for n, name in enumerate(children, 1))
    assert names(top + ending.join(lines)) == children


@pytest.mark.parametrize("name", PLAIN)
def test_a_name_is_kept_as_it_is(name):
    assert names(name) == [name]
    assert names(f"Ann\n{name}\nBen") == ["Ann", name, "Ben"]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Ann", "Chidi", "Zoë", "Иван"]), st.sampled_from(["Li", "O'Day"])
        ),
        min_size=1,
    ),
    st.sampled_from([("First name", "Surname"), ("Nombre", "Apellidos"), ("Prénom", "NOM")]),
    st.permutations(range(5)),
    st.sampled_from("\t,;"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_a_header_finds_the_names_among_any_columns(children, headings, order, sign, quoting):
    rows = [(*headings, "ID", "Mother", "Notes")]
    rows += [(*child, "S17", "Jo Gray", 'Nuts; "no" milk,\nor eggs') for child in children]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=sign, quoting=quoting)
    writer.writerows([row[at] for at in order] for row in rows)
    assert names(text.getvalue()) == [" ".join(child) for child in children]


PIECES = [
    *PLAIN,
    *'\n\n\t,;|"<>.:-',
    " and ",
    " ",
    "1",
    "Name",
    "Last",
    "a@x.org",
    "Class",
    "\0",
    "。",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_names_that_can_be_stored(text):
    for reading in read_list(text).readings.values():
        for name in reading:
            assert 0 < len(name) <= MAX_NAME_LENGTH
            assert name == name.strip()
            assert name.replace("\u200c", "").replace("\u200d", "").isprintable()


@given(st.lists(st.sampled_from(["\n", ", ", ";", "\t", " and ", "\n\n", "\n3. "])))
def test_with_no_header_no_mix_of_separators_loses_a_child(separators):
    children = [f"Kim{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(len(separators))]
    listing = read_list("".join(a + b for a, b in zip(children, separators, strict=True)))
    for reading in listing.readings.values():
        shown = " ".join(reading + listing.leftovers.skipped)
        assert [child for child in children if child not in shown] == []
