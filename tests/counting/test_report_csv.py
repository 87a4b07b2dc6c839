"""The counting report as a spreadsheet."""

import csv
import io
import re

import openpyxl
import pytest

from games.counting.spreadsheet import as_text
from tests.counting.report_taps import tap
from tests.support import factories as f

FORMULAS = ["=1+1", "+1", "-Al", "@SUM(A1)", "\t=1", "\r=1", " =1", "\u200d=1", "#N/A"]
FULL_WIDTH = ["\uff1d1+1", "\uff0bA1", "\uff0dA1", "\uff20A1", "\uff11\uff12"]
NUMBERS = ["007", "1e5", "1.5", "1,000", "50%", "$5", "(5)", "5 €", "٣", "TRUE", "false", "Vrai"]
DATES = ["March 3", "3 Mar", "Sept-1", "3 août", "3/4", "6-9", "12:30", "5 pm", "3月3日"]
ORDINARY = ["Ada", "May", "April (2)", "Sam 2", "Mary-Jane", "O'Neil", "'Iolani", "R2D2", "Trudy"]
ORDINARY += ["Zoë", "محمد", "李明", "🦊 Fox", 'Al "Bo", Jr', "Al;=1+1", "2Pac", "Mia (Petra)"]


def read(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", FORMULAS + FULL_WIDTH + NUMBERS + DATES)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_every_child_has_one_row_and_an_ordinary_name_is_exactly_itself(db):
    club = f.club(teacher := f.account())
    for name in [*ORDINARY, "=1+1"]:
        f.pupil(club, name)
    reply = f.client_of(teacher).get(f"/clubs/{club.pk}/report.csv")
    assert sorted(row["Name"] for row in read(reply)) == sorted([*ORDINARY, "'=1+1"])
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert reply.content.count(b"\r\n") == reply.content.count(b"\n") == len(ORDINARY) + 2


def workbook_rows(reply):
    return list(openpyxl.load_workbook(io.BytesIO(reply.content)).active.iter_rows())


def test_in_the_workbook_every_name_is_text_and_exactly_itself(db):
    club = f.club(teacher := f.account())
    names = [*ORDINARY, *NUMBERS, *DATES, "=1+1", "{=1+1}", "1/2", "#N/A", "http://x.example"]
    for name in names:
        f.pupil(club, name)
    reply = f.client_of(teacher).get(f"/clubs/{club.pk}/report.xlsx")
    cells = [row[0] for row in workbook_rows(reply)[1:]]
    assert sorted(cell.value for cell in cells) == sorted(names)
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert reply["Content-Disposition"].endswith('.xlsx"')


def test_the_page_leads_with_the_workbook_which_has_the_figures_as_numbers(db):
    parent = f.account()
    children = [f.child(parent, name, style="blank") for name in ("Zoé", "Élodie", "Álvaro")]
    tap(children[-1], 6, [9] * 4 + [6] * 3)
    client = f.client_of(parent)
    page = client.get("/household/report/grid/?period=week").text
    first, second = re.findall(r'href="(\S+)" download', page)
    header, *rows = ([cell.value for cell in row] for row in workbook_rows(client.get(first)))
    assert [row[0] for row in rows] == ["Álvaro", "Élodie", "Zoé"]
    assert rows[0][1:7] == ["Blank backs", "taps 9 for 6: 4 of 7 tries", 7, 43, 0, None]
    written = [["" if value is None else str(value) for value in row] for row in rows]
    assert [dict(zip(header, row, strict=True)) for row in written] == read(client.get(second))


def test_figures_are_whole_numbers_and_empty_for_too_few_tries(db):
    ada = f.child(parent := f.account(), "Ada", style="blank")
    tap(ada, 6, [9] * 4 + [6] * 3)
    tap(ada, 6, [6] * 50, days_ago=10)
    tap(ada, 2, [2] * 4)
    [row] = read(f.client_of(parent).get("/household/report.csv?period=week"))
    assert {header: value for header, value in row.items() if value not in ("", "0")} == {
        "Name": "Ada",
        "Level": "Blank backs",
        "Mix-ups": "taps 9 for 6: 4 of 7 tries",
        "Tries": "11",
        "Percent right": "64",
        "Tries before": "50",
        "Percent right before": "100",
        "Change": "down",
        "Tries for 2": "4",
        "Tries for 6": "7",
        "Percent right for 6": "43",
        "Tries before for 6": "50",
        "Percent right before for 6": "100",
        "Change for 6": "down",
        "Card set": "Numerals",
        "Way to play": "Counting: blank backs",
    }
    assert (row["Percent right for 2"], row["Tries for 1"]) == ("", "0")


def test_the_file_is_the_same_in_every_language_and_has_a_safe_name(db):
    club = f.club(teacher := f.account())
    club.name = 'Année "1"/../李;'
    club.save()
    tap(f.pupil(club, style="blank", card_set="dots"), 6, [9] * 1200)
    english, french = (
        f.client_of(teacher).get(f"/clubs/{club.pk}/report.csv", headers={"Accept-Language": code})
        for code in ("en", "fr")
    )
    assert french.content == english.content
    assert french["Content-Type"] == "text/csv; charset=utf-8"
    name = r"counting-annee-1-[\d-]{10}-to-[\d-]{10}\.csv"
    assert re.fullmatch(f'attachment; filename="{name}"', french["Content-Disposition"])
