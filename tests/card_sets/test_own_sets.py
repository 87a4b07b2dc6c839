"""A set that a grown-up pastes."""

import pytest

from games.accounts.models import User
from games.card_sets.pairs import read_pairs
from games.card_sets.services import MOST_SETS, delete_set, make_set
from games.clubs.services import membership
from games.models import OwnSet
from games.people.services import accounts
from games.tools.errors import BadInput, Refused
from tests.counting.report_taps import tap
from tests.counting.scenes import counting, fits
from tests.support import factories as f

WORDS = ["un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix étés"]
PAIRS = [(word, str(n)) for n, word in enumerate(WORDS, 1)]


def pasted(row="{0}, {1}", pairs=PAIRS, between="\n"):
    return between.join(row.format(*pair, n) for n, pair in enumerate(pairs, 1))


@pytest.mark.parametrize(
    "text",
    [
        *map(pasted, ["{0}\t{1}", "{0};{1}", "{0} = {1}", "{0} - {1}", "{0}: {1}", "{0} → {1}"]),
        *map(pasted, ["| {0} | {1} |", '"{0}","{1}"', "{0}\t{1}\t\t", "{0}   {1}", "  {0} ,{1} "]),
        *map(pasted, ["{2}. {0}, {1}", "{2}) {0} = {1}", "• {0}, {1}", "{2}\t{0}\t{1}"]),
        pasted(between="\r\n\r\n"),
        pasted(between="\n,\n"),
        pasted().replace("six, ", "six,"),
        pasted().replace("é", "e\u0301").replace(" é", "\xa0é"),
        "\ufeffFrench numbers\n\n" + pasted(),
        "Week 3\nCard\tSpot\n" + pasted("{0}\t{1}"),
        "FRENCH, ENGLISH\n" + pasted(),
        "| word | answer |\n|---|---|\n" + pasted("| {0} | {1} |"),
    ],
)
def test_what_people_really_paste_is_the_same_ten_pairs(text):
    assert read_pairs(text) == PAIRS


@pytest.mark.parametrize(
    ("row", "pairs"),
    [
        ("{0},{1}", [(str(n), word) for word, n in PAIRS]),
        ("{0} {1}", [(word[:4], word[:4]) for word in WORDS[:9]] + [("a", "A")]),
        ("{0} = {1}", [(f"{n} - 1", str(n - 1)) for n in range(1, 11)]),
        ("{0}, {1}", [(f"{n} + ? = 10", str(10 - n)) for n in range(10)]),
        ("{0}, {1}", [(f"10 - {n}", str(10 - n)) for n in range(10)]),
        ("{0}\t{1}", [(f"{n},000", word) for word, n in PAIRS]),
        ("{0} ; {1}", [(f"{n},5", word) for word, n in PAIRS]),
        ("{0} {1}", [(f"{n}:30", word[:4].strip()) for word, n in PAIRS]),
        ("{0}. {1}", [(n, word[:4].strip()) for word, n in PAIRS]),
        ('"{0}", "{1}"', [(f"{word}, oui", n) for word, n in PAIRS]),
        ("{0};{1}", [(f"{n}/2", f"{n // 2},{n % 2 * 5}") for n in range(1, 11)]),
        ("{0}, {1}", [(f"{n}:30", f"half past {n}") for n in range(1, 11)]),
        ("{0}, {1}", [(str(-n), f"👨‍👩‍👧 {n}") for n in range(1, 11)]),
    ],
)
def test_a_separator_inside_a_pair_stays_there(row, pairs):
    assert read_pairs(pasted(row, pairs)) == pairs


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (pasted().replace("trois, 3", "trois"), "Row 3 is not one pair"),
        ("\n" + pasted().replace("trois, 3", "trois, 3, three"), "Row 4 is not one pair"),
        (pasted().replace("un, 1", "un"), "Row 1 is not one pair"),
        (pasted().replace("sept", "DEUX"), "Row 7 repeats “DEUX” from row 2"),
        (pasted().replace("9", "4"), "Row 9 repeats “4” from row 4"),
        (pasted().replace("six", "s" * 21), "Row 6 is too long"),
        (pasted().replace("six", "s\0x"), "Row 6 has a character"),
        (pasted().replace("six", "\u202esix"), "Row 6 has a character"),
        (pasted(pairs=PAIRS[:9]), "stops at row 9 with 9"),
        ("French, English\n" + pasted(pairs=PAIRS[:9]), "stops at row 10 with 9"),
        (pasted(pairs=[*PAIRS[:9], ("dix", "10")]).replace("six,", "six"), "Row 6 is not one pair"),
        (pasted("{1}/2 = {1},5"), "Row 1 can be read in two ways"),
        (pasted() + "\nonze, 11", "row 11 is the eleventh"),
        (" \n", "ten pairs first"),
        ("a, b\n" * 10**5, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_is_not_ten_distinct_pairs_is_told_its_row(text, words):
    with pytest.raises(BadInput, match=words):
        read_pairs(text)


@pytest.mark.django_db
def test_a_refused_list_comes_back_as_it_was_typed():
    client, text = f.client_of(f.account()), "\n" + pasted().replace("trois", "un")
    reply = client.post("/household/card-sets/", {"name": "French", "pairs": text})
    assert (reply.status_code, OwnSet.objects.count()) == (422, 0)
    assert f">\n{text}</textarea>" in reply.text


@pytest.mark.django_db
def test_its_text_stays_text_everywhere():
    club = f.club(teacher := f.account())
    pairs = [(f"=<q>{n}%(a)s", f'<u>{n}"&') for n in range(10)]
    key = make_set(teacher, club.pk, "=<s>{x}", pasted("{0}\t{1}", pairs)).key
    game, pupil = counting(key, fits(7), f.pupil(club, style="counting", card_set=key))
    tap(pupil, 7, [3] * 10, level=key)
    child, leader = f.client_of(pupil), f.client_of(teacher)
    wrong = {"tap": 2, "version": game.version}
    pages = [child.post(f"/t/{game.code}/move/", wrong, follow=True) for _ in range(2)]
    game.seats.update(style="guided")
    pages.append(child.get(game.get_absolute_url()))
    f.play(game, lambda view: view.turns > 4)
    pages.append(child.get(game.get_absolute_url()))
    tails = (
        "set-up/",
        "card-sets/",
        "report/",
        "report/grid/",
        "report/home/",
        f"report/{pupil.pk}/",
    )
    pages += [leader.get(f"/clubs/{club.pk}/{tail}") for tail in tails]
    pages += [leader.get(f"/card-sets/{tail}") for tail in ("", f"{key}/", f"{key}/print/")]
    for page in pages:
        assert "&lt;" in page.text
        assert not any(tag in page.text for tag in ("<q>", "<u>", "<s>", "&amp;lt;")), page.request
    assert ',"=' not in leader.get(f"/clubs/{club.pk}/report.csv").text


@pytest.mark.django_db
def test_a_club_does_not_see_a_familys_set_even_at_its_own_tables():
    club, parent = f.club(teacher := f.account()), f.account()
    key = make_set(parent, None, "Secret French", pasted()).key
    mia = f.child(parent, style="counting", card_set=key)
    membership.bring_child(club.pk, f.member(club, parent), mia.pk)
    tap(mia, 7, [3] * 10, level=key, club=club)
    for tail in ("set-up/", "report/", "report/grid/", "report/home/", "report.csv"):
        page = f.client_of(teacher).get(f"/clubs/{club.pk}/{tail}").text
        assert ("Another set" in page, "French" in page, "sept" in page) == (True, False, False)
    assert "sept taken for 3" in f.client_of(parent).get("/household/report/").text


@pytest.mark.django_db
def test_deleting_a_set_leaves_games_and_taps_whole():
    parent = f.account()
    made = make_set(parent, None, "French", pasted())
    game, mia = counting(made.key, fits(7), f.child(parent, style="counting", card_set=made.key))
    tap(mia, 7, [7] * 5, level=made.key)
    assert "sept" in f.client_of(mia).get(game.get_absolute_url()).text
    delete_set(parent, None, made.pk)
    assert User.objects.get(pk=mia.pk).card_set == "numerals"
    assert "You have a 7." in f.client_of(mia).get(game.get_absolute_url()).text
    assert "5 tries" in f.client_of(parent).get("/household/report/grid/").text


@pytest.mark.django_db
def test_a_familys_sets_stay_with_the_other_parent():
    parent = f.account()
    mia, other = f.child(parent), f.second_parent(parent)
    key = make_set(other, None, "French", pasted()).key
    User.objects.filter(pk=mia.pk).update(card_set=key)
    accounts.delete_account(parent)
    assert (OwnSet.objects.get().household, User.objects.get(pk=mia.pk).card_set) == (other, key)


@pytest.mark.django_db
def test_names_are_told_apart_and_sets_are_limited():
    parent = f.account()
    for n in range(MOST_SETS):
        make_set(parent, None, f"Week {n}", pasted())
    for name, words in (("WEEK  1", "that name"), (" ", "a name"), ("More", "room for")):
        with pytest.raises(Refused, match=words):
            make_set(parent, None, name, pasted())
