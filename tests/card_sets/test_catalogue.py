"""Every face of every set, worked out from what it shows and with nothing of the site's."""

import io
import json
import operator
import re
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from django.core.management import call_command
from django.utils import translation

from games.card_sets.catalogue import SETS, SPOTS
from games.card_sets.deal import deal_faces
from games.card_sets.faces import Picture

SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": Fraction, "/": Fraction}
WORTH = {"dot": 1, "finger": 1, "tally": 1, "pair": 2, "open hand": 5, "rod": 10}
WORTH["of ten parts"] = Fraction(1, 10)
WORDS = {
    "en": "one two three four five six seven eight nine ten",
    "es": "uno dos tres cuatro cinco seis siete ocho nueve diez",
    "fr": "un deux trois quatre cinq six sept huit neuf dix",
}
EVERY_FACE = [
    (cards, spot, face)
    for cards in SETS.values()
    for spot in SPOTS
    for face in cards.faces[spot - 1]
]


def value_of(text):
    if text.isdecimal():
        return int(text)
    if found := re.fullmatch(r"(\d+) \+ \? = (\d+)|\? \+ (\d+) = (\d+)", text):
        part, whole = map(int, filter(None, found.groups()))
        return whole - part
    if found := re.fullmatch(r"(\d+) ?([+−×÷/]) ?(\d+)", text):
        return SIGNS[found[2]](int(found[1]), int(found[3]))
    if found := re.match(rf"(\d+) ({'|'.join(WORTH)})", text):
        return int(found[1]) * WORTH[found[2]]
    return WORDS["en"].split().index(text) + 1


def value_drawn(svg):
    """By counting shapes."""
    root = ElementTree.fromstring(svg)
    shapes = Counter((each.tag, each.get("class") or "") for each in root.iter())
    raised = shapes["rect", "unit"] + shapes["rect", ""]
    match root.get("class").split()[1]:
        case "dots" | "frames" | "cherries":
            return len(root.findall(".//circle"))
        case "hands":
            assert raised + shapes["rect", "folded"] == 5 * shapes["path", "palm"]
            return raised
        case "tallies":
            return len(root.findall("path"))
        case "rods":
            return sum(rod.get("d").count("m-") + 1 for rod in root)
    return Fraction(raised, len(root))


@pytest.fixture(scope="module")
def printed():
    with translation.override("fr"):
        call_command("card_sets", stdout=(out := io.StringIO()))
    return {each["key"]: each for each in json.loads(out.getvalue())}


def test_every_face_that_the_command_prints_is_on_its_spot(printed):
    assert len(printed) == 28
    for key, each in printed.items():
        assert len(set(each["spots"])) == len(each["faces"]) == 10, key
        for label, faces in zip(each["spots"], each["faces"], strict=True):
            assert {value_of(face) for face in faces} == {Fraction(label)}, (key, faces)
            assert len(set(faces)) == len(faces)
    assert printed["times-3"]["faces"][0] == ["1 × 3", "3 × 1"]


def test_sums_stay_within_what_their_standards_ask(printed):
    for key in ("adding", "taking-away", "make-ten", "teen-sums"):
        assert max(map(int, re.findall(r"\d+", str(printed[key]["faces"])))) <= 10
    ages = [each["age"] for each in printed.values()]
    assert ages == sorted(ages)


def test_every_card_shows_what_it_is_said_to():
    for _cards, _spot, face in EVERY_FACE:
        first = re.match("<svg.*?</svg>", face.drawing())[0]
        if isinstance(face, Picture):
            assert value_drawn(first) == value_of(face.text), face.text
        else:
            assert " ".join(ElementTree.fromstring(first).itertext()).split() == face.text.split()


@pytest.mark.parametrize("language", WORDS)
def test_each_language_has_its_own_words_and_decimal_mark(language):
    with translation.override(language):
        assert [faces[0].text for faces in SETS["number-words"].faces] == WORDS[language].split()
        assert SETS["tenths"].labels[6] == ("0.7" if language == "en" else "0,7")
        for _cards, _spot, face in EVERY_FACE:
            assert not re.search("[+−×÷/?=%]", face.name), "a voice may skip a sign"


def test_all_help_ends_on_the_right_spot_and_counts_what_is_on_the_card():
    for cards, spot, face in EVERY_FACE:
        counts = face.help(cards.labels[:spot])
        assert (counts[-1].on, counts[-1].steps[-1][0]) == ("spots", spot), face.text
        on_card = [step for count in counts if count.on == "card" for step in count.steps]
        assert len(on_card) == face.drawing().count('class="unit'), face.text
        assert not on_card or on_card[-1][1] == cards.labels[spot - 1]


@pytest.mark.parametrize(
    ("key", "text", "words", "said"),
    [
        ("adding", "2 + 5", "Start at 5, and count on 2.", "5 6 7"),
        ("taking-away", "9 − 2", "Start at 9, and count back 2.", "9 8 7"),
        ("teen-sums", "4 + 9", "Start at 9, and count on 4.", "9 10 11 12 13"),
        ("make-ten", "7 + ? = 10", "Let’s fill the ten frame.", "1 2 3"),
        ("times-7", "7 × 3", "Let’s count by 7.", "7 14 21"),
        ("dividing", "12 ÷ 4", "Let’s count by 4, up to 12.", "4 8 12"),
        ("count-by-5", "3 open hands", "Let’s count the fingers in fives.", "5 10 15"),
        ("teen-frames", "12 dots in ten frames", "A full frame is 10. Let’s count on.", "10 11 12"),
    ],
)
def test_help_fits_the_set(key, text, words, said):
    [(spot, face)] = [(n, f) for cards, n, f in EVERY_FACE if (cards.key, f.text) == (key, text)]
    first = face.help(SETS[key].labels[:spot])[0]
    assert (first.words, [word for _place, word in first.steps]) == (words, said.split())


def test_faces_vary_between_hands_and_a_missed_one_comes_round_more_often():
    def sevens(missed):
        return Counter(deal_faces(SETS["adding"], "s", n, missed).places[6] for n in range(600))

    usual, weighted = sevens(""), sevens("7:2 3:0")
    assert len(usual) == len(weighted) == 6
    assert max(usual.values()) < 130
    assert weighted[2] > 3 * usual[2]
