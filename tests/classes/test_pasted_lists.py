"""The reader of class lists, with no database."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.classes.class_list.cells import CellKind
from games.classes.class_list.columns import Layout, entries, guess_layout
from games.classes.class_list.names import fitted
from games.classes.class_list.sheet import read_sheet

THREE = ["Ann", "Ben", "Cy"]
TWO = ["Ann Lee", "Ben Ray"]
PLAIN = [
    *(
        "Zoë",
        "Christian",
        "Minh Ta",
        "Priya Sen",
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


def read(text, layout=None):
    sheet = read_sheet(text)
    return entries(sheet, guess_layout(sheet) if layout is None else layout)


def names(text, layout=None):
    return [fitted(entry.name) for entry in read(text, layout) if entry.kind == CellKind.NAME]


def doubted(text):
    return [entry.name for entry in read(text) if entry.kind != CellKind.NAME]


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
        ("Class 1B, Mrs Gray\nAnn\nBen\nCy", ["Class 1B, Mrs Gray"]),
        ("Teacher: Jo Gray\nAnn\nBen\nCy", ["Jo Gray"]),
        ("```csv\n1,Ann\nn/a,Ben\n3,Cy\n4,\n```", ["```csv", "4"]),
        ("Sunflowers\n1. Ann\n2. Ben\n3. Cy", ["Sunflowers"]),
        ("Busy Bees\n\nAnn\nBen\nCy", ["Busy Bees"]),
        ("一年级二班\nAnn\nBen\nCy", ["一年级二班"]),
        ("Ann <a@x.org>, di@x.org, Ben <b@x.org>, Cy <c@x.org>", ["di@x.org"]),
        ("Oaks,\nID,Name\n1,Ann\n2,\n3,Ben\n4,Cy", ["Oaks", "2"]),
    ],
)
def test_what_is_skipped_is_told(text, skipped):
    assert (names(text), sorted(doubted(text))) == (THREE, sorted(skipped))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Ann, Ben", ()),
        ("Ann, Ben\nCy, Di", ()),
        ("Ann Lee, Ben Ray\nCy Fox, Di Orr", ()),
        ("Okafor, Chidi\nNair, Tanvi", (1, 0)),
        ("García López, María José\nGil Paz, Juan Luis", (1, 0)),
        ("OKAFOR\tChidi\nNAIR\tTanvi", (1, 0)),
        ("Chidi\tOkafor\nTanvi\tNair", (0, 1)),
    ],
)
def test_a_list_in_doubt_has_a_first_choice(text, columns):
    assert guess_layout(read_sheet(text)) == Layout(columns)


@pytest.mark.parametrize(
    ("text", "layout", "expected"),
    [
        ("Ann, Ben", Layout(), ["Ann", "Ben"]),
        ("Ann, Ben", Layout((0, 1)), ["Ann Ben"]),
        ("Ann, Ben", Layout((1, 0)), ["Ben Ann"]),
        ("Ann,lee\nBen,ray", Layout((0, 1)), ["Ann lee", "Ben ray"]),
        ("Etunimi;Sukunimi\nAino;Virtanen", Layout((0,)), ["Etunimi", "Aino"]),
        (
            "Okafor Chidi\nLe Gall Maël\nCy",
            Layout((0,), True),
            ["Chidi Okafor", "Maël Le Gall", "Cy"],
        ),
        ("Le Minh\nVan An", Layout((0,), True), ["Minh Le", "An Van"]),
    ],
)
def test_the_teachers_choice_is_followed(text, layout, expected):
    assert names(text, layout) == expected


# A slash is a line break. The columns are those of each program's export; the children are made up.
EXPORTS = {
    "OneRoster": (
        "sourcedId,role,givenName,familyName/u1,student,Kwame,Hill/u2,student,Ava,Park"
        "/u3,student,Zainab,Sato",
        "Kwame Hill, Ava Park, Zainab Sato",
    ),
    "OneRoster in full": (
        "sourcedId,status,enabledUser,orgSourcedIds,role,username,givenName,familyName,middleName"
        "/u1,active,true,s1,teacher,jg,Jo,Gray,/u2,active,true,s1,student,kh,Kwame,Hill,Osei"
        "/u3,active,true,s1,aide,ns,Noor,Sato,/u4,active,true,s1,guardian,eh,Esi,Hill,",
        "Kwame Hill",
    ),
    "OneRoster, no header": ("u1,student,Kwame,Hill/u2,teacher,Noor,Sato", "Kwame Hill"),
    "roles": ("givenName,familyName,role/Ava,Hill,Student/Noor,Sato,teacher", "Ava Hill"),
    "a parent's job": ("First,Last,Parent job/Ava,Hill,teacher/Bo,Ray,vet", "Ava Hill, Bo Ray"),
    "preferred": ("Preferred Name,Last Name,Grade/Ann,Lee,1/Kofi,Mensah,1", "Ann Lee, Kofi Mensah"),
    "seldom preferred": (
        "First Name,Preferred Name,Last Name/Ann,,Lee/Kofi,Kof,Mensah",
        "Ann Lee, Kofi Mensah",
    ),
    "SIMS": ("Preferred Surname,Preferred Forename,Gender/Lee,Ann,F", "Ann Lee"),
    "SIMS, both names": (
        "Legal Surname,Legal Forename,Preferred Surname,Preferred Forename,Reg"
        "/Lee,Annabel,Ray,Ann,1B",
        "Ann Ray",
    ),
    "SIMS, one column": (
        'Name,Reg,DOB/"LEE, Ann",1B,04 March 2019/"MENSAH, Kofi",1B,05 May 2019',
        "Ann Lee, Kofi Mensah",
    ),
    "Arbor": (
        "Student,Year Group,Reg. Form/Lee Ann,Year 1,Oak/Mensah Kofi,Year 1,Oak/Ray Ben,Year 1,Oak",
        "Ann Lee, Kofi Mensah, Ben Ray",
    ),
    "French": ("Nom Prénom/Dupont Léa/Morel Hugo", "Léa Dupont, Hugo Morel"),
    "French, rarer": ("NOM Prénom/Le Gall Maël/Morel Soizic", "Maël Le Gall, Soizic Morel"),
    "Pronote": (
        "Élève,Né(e) le,Sexe,Projet d'accompagnement/LE GALL Maël,04-03-2019,M,PAI"
        "/MOREL Anne Sophie,05-05-2019,F,",
        "Maël Le Gall, Anne Sophie Morel",
    ),
    "ONDE": (
        "Nom élève,Nom d'usage élève,Prénom élève,Nom responsable/MOREL,,Soizic,DUPONT",
        "Soizic Morel",
    ),
    "Spanish": (
        "APELLIDOS Y NOMBRES/HERNANDEZ RAMIREZ MATEO ALEJANDRO/DE LA CRUZ PAZ XIMENA",
        "Mateo Alejandro H. R., Ximena De La Cruz Paz",
    ),
    "Séneca": (
        "Alumno(a),Estado Matrícula,Nombre Primer tutor,Primer apellido,Segundo apellido,Nombre"
        '/"Gil Paz, Iker",,Rosa,Gil,Paz,Iker/"Sow, Awa",,Modou,Sow,,Awa',
        "Iker Gil Paz, Awa Sow",
    ),
    "Canvas": (
        'Student,ID,Section,Quiz (7)/    Points Possible,,,10/"Hill, Ava",501,4B,9'
        '/"Student, Test",502,4B,',
        "Ava Hill",
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz/Date,,,4 Mar 2026/Points,,,100"
        "/Class average,,,90/Mensah,Kofi,km@x.org,90",
        "Kofi Mensah",
    ),
    "Teams": (
        "1. Summary/Meeting title,Maths/Attended participants,3//2. Participants"
        "/Name,First Join,Last Leave,Email,Role/Jo Gray,9:00,9:40,jg@x.org,Organizer"
        "/Kofi Mensah (Guest),9:01,9:40,,Attendee",
        "Kofi Mensah",
    ),
    "Teams grades": (
        "Full Name,First Name,Last Name,Email Address/Kofi Mensah,Kofi,Mensah,km@x.org",
        "Kofi Mensah",
    ),
    "Clever": (
        "School_id,Student_id,Last_name,Middle_name,First_name,Contact_type,Contact_name"
        "/1,77,Mensah,Osei,Kofi,guardian,Esi Mensah",
        "Kofi Mensah",
    ),
    "PowerSchool": ('Student_Number,LastFirst,Grade_Level/77,"Mensah, Kofi",1', "Kofi Mensah"),
    "Moodle": (
        "First name,Last name,ID number,Email address,Roles,Last access"
        "/Kofi,Mensah,,km@x.org,Student,Never/Jo,Gray,,jg@x.org,Non-editing teacher,now",
        "Kofi Mensah",
    ),
    "an unknown heading": ("Goes by,Surname/Evie,Hill", "Evie Hill"),
    "a first name of two words": (
        "Name,Surname/Mary Ann,Lee/Kofi,Mensah",
        "Mary Ann Lee, Kofi Mensah",
    ),
    "German": ("Name,Vorname/Müller,Hans Peter/von Berg,Ute", "Hans Peter Müller, Ute von Berg"),
    "roles, no header": ("Kofi,Mensah,Student/Noor,Sato,Teacher", "Kofi Mensah"),
    "surnames like first names": ("Chidi Paul/Wei Daniel", "Chidi Paul, Wei Daniel"),
    "a count above": ("Students,2/Surname,Forename/Lee,Ann/Ray,Ben", "Ann Lee, Ben Ray"),
    "notes": ("Ann,Lee,nut allergy/Kofi,Mensah,EAL", "Ann Lee, Kofi Mensah"),
}


@pytest.mark.parametrize("separator", ",\t;")
@pytest.mark.parametrize(("text", "expected"), EXPORTS.values(), ids=EXPORTS)
def test_a_programs_export_gives_its_children(text, expected, separator):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(csv.reader(text.split("/")))
    assert names(written.getvalue()) == expected.split(", ")


@pytest.mark.parametrize(
    "text",
    [
        "First,Last,Role\nAnn,Lee,Pupil\nJo,Gray,Teaching assistant",
        "Ann,Lee,\nJo,Gray,TA",
        "Ann Lee\nJo Gray (teacher)",
        "Ann Lee\nJo Gray - enseignante",
    ],
)
def test_staff_are_listed_under_their_names_and_doubted(text):
    assert [(each.name, each.kind) for each in read(text)] == [
        ("Ann Lee", CellKind.NAME),
        ("Jo Gray", CellKind.STAFF),
    ]


NOTES = ["nut allergy", "Nut Allergy", "EAL", "Asthma", "asthma", "Hay fever", "no photos please"]


@pytest.mark.parametrize("note", NOTES)
@pytest.mark.parametrize(
    "form",
    [
        *("{0},{1},{2}", "{0}\t{1}\t{2}", "{1}, {0}, {2}", "{0} {1}\t{2}", "{0} {1}, {2}"),
        *("{0} {1} ({2})", "{0} {1} [{2}]", "{0} {1} - {2}", "{0} {1}: {2}", "{0}\t{1} ({2})"),
    ],
)
def test_a_note_is_never_part_of_a_name(form, note):
    children = [("Ann", "Lee"), ("Kofi", "Mensah"), ("Ben", "Ray")]
    plain = form[: form.index("{2}")].rstrip(" ([-:,")
    for noted in (children, children[:1], children[1:2]):
        lines = [(form if each in noted else plain).format(*each, note) for each in children]
        assert names("\n".join(lines)) == ["Ann Lee", "Kofi Mensah", "Ben Ray"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,nut allergy\nKofi,EAL",
        "Ann\tVegan\nKofi\tSEN",
        "Ann nut allergy\nKofi EAL",
        "Ann (egg)\nKofi(shy one)",
        "Ann, nuts and milk\nKofi",
    ],
)
def test_a_note_is_no_surname(text):
    assert names(text) == ["Ann", "Kofi"]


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


@given(st.lists(st.sampled_from(["\n", ", ", ";", "\t", " and ", "\n\n", "\n3. "]), max_size=30))
def test_no_mix_of_separators_loses_a_child(separators):
    children = [f"Kim{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(len(separators))]
    text = "".join(a + b for a, b in zip(children, separators, strict=True))
    shown = " ".join(entry.name for entry in read(text, Layout()))
    assert [child for child in children if child not in shown] == []
