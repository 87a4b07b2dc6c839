"""Who is ready, who needs help, and moving them."""

import re
from random import Random

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.accounts.models import User
from games.clubs.services import membership
from games.counting.queries.figures import Share
from games.counting.queries.learners import learners_of_club
from games.counting.queries.next_steps import RECENT_TRIES, is_ready, next_steps
from games.rounds.services.set_up import save_way
from tests.counting.report_taps import tap
from tests.support import factories as f


def share_moved_up(skill, tries, runs=3000):
    """The rule is asked after every try, which is more often than anyone would."""
    dice, moved = Random(24), 0
    for _ in range(runs):
        taps = [dice.random() < skill for _ in range(tries)]
        windows = (taps[max(0, n - RECENT_TRIES) : n] for n in range(1, tries + 1))
        moved += any(is_ready(Share(sum(last), len(last))) for last in windows)
    return moved / runs


def test_a_child_at_70_percent_is_seldom_moved_up_in_100_tries():
    assert share_moved_up(0.7, 100) < 0.05


def test_a_child_at_95_percent_is_moved_up_within_60_tries():
    assert share_moved_up(0.95, 60) > 0.9


@pytest.fixture
def teacher(db):
    return f.account("Tess")


@pytest.fixture
def club(teacher):
    return f.club(teacher)


def practise(child, right, wrong=0, *, level=None, spots=10, **fields):
    """The wrong ones first, and no two of them alike."""
    level = level or child.card_set
    for n in range(wrong):
        tap(child, n % 10 + 1, [(n + 1 + n // 10) % 10 + 1], level=level, **fields)
    for n in range(right):
        tap(child, n % spots + 1, [n % spots + 1], level=level, **fields)
    return child


def pupil(club, name=None, card_set="dots", style="counting"):
    return f.pupil(club, name, style=style, card_set=card_set)


def needs(club):
    return [str(step.need) for step in next_steps(learners_of_club(club), timezone.now())]


def press(client, address, label):
    """The first button with these words, with its form's hidden fields."""
    for form in re.findall("<form.*?</form>", client.get(address).text, re.S):
        for attributes, words in re.findall("<button(.*?)>(.*?)</button>", form, re.S):
            if strip_tags(words).strip().startswith(label):
                own = re.findall(r'name="(\w+)"\s+value="(.*?)"', attributes)
                sent = {}
                for name, value in own + re.findall(
                    r'hidden" name="(up|down)" value="(.*?)"', form
                ):
                    sent.setdefault(name, []).append(value)
                return lambda sent=sent: client.post(f"{address}move/", sent, follow=True).text
    raise LookupError(label)


def ways(children):
    return list(children.order_by("pk").values_list("card_set", "style"))


@pytest.mark.parametrize(
    ("right", "wrong", "need"),
    [
        (28, 2, "ready"),
        (28, 20, "ready"),
        (27, 3, "practice"),
        (29, 0, "practice"),
        (6, 4, "practice"),
        (5, 5, "help"),
        (0, 9, "practice"),
        (0, 0, "turn"),
    ],
)
def test_a_need_rests_on_the_last_thirty_tries(club, right, wrong, need):
    practise(pupil(club), right, wrong)
    assert needs(club) == [need]


def test_only_recent_tries_at_the_childs_own_set_count(club):
    practise(pupil(club, "A"), 30, level="fingers")
    practise(pupil(club, "B"), 30, days_ago=90)
    practise(practise(pupil(club, "C"), 15, days_ago=60), 15)
    practise(pupil(club, "D", style="guided"), 30)
    practise(pupil(club, "E"), 10, days_ago=8)
    f.finished(f.pupil(club, "F"), "easy")
    assert needs(club) == ["practice", "turn", "ready", "practice", "turn", "practice"]


def test_one_tap_moves_up_everyone_who_is_ready_and_a_second_moves_nobody(club, teacher):
    for key in ("ten-frames", "times-7", "tenths"):
        practise(pupil(club, card_set=key), 30)
    practise(pupil(club), 20)
    send = press(f.client_of(teacher), f"/clubs/{club.pk}/report/", "Move them all up")
    assert "2 children have moved up" in send()
    assert "moved already" in send()
    assert [key for key, _style in ways(club.pupils)] == ["tallies", "times-8", "tenths", "dots"]


def test_a_child_who_is_moved_back_is_not_ready_again_at_once(club, teacher):
    practise(pupil(club), 30)
    save_way(club.pk, teacher, None, {"card_set": "dots"})
    assert needs(club) == ["ready"]
    for key in ("fingers", "dots"):
        save_way(club.pk, teacher, None, {"card_set": key})
    assert needs(club) == ["practice"]


def test_easier_is_labels_then_the_set_before_then_the_glow(club, teacher):
    for key, style in (("dots", "blank"), ("dots", "counting"), ("numerals", "counting")):
        practise(pupil(club, card_set=key, style=style), 2, 10)
    mixing = practise(pupil(club, card_set="times-7"), 25, spots=7)
    tap(mixing, 8, [7] * 3, level="times-7", face=1)
    client, report = f.client_of(teacher), f"/clubs/{club.pk}/report/"
    assert "7 × 8 taken for 49: 3 of 3 tries" in client.get(report).text
    press(client, report, "Make it easier for all")()
    assert needs(club).count("help") == 1, "the same taps call for no second step back"
    assert ways(club.pupils) == [
        ("dots", "counting"),
        ("numerals", "counting"),
        ("numerals", "guided"),
        ("times-7", "counting"),
    ]
    letter = client.get(f"{report}{mixing.pk}/home/").text
    assert 'aria-label="7 times 8"' in letter
    assert "<b>25 of 28</b>" in letter


def test_a_club_moves_a_familys_child_at_its_own_tables_alone(club, teacher):
    parent = f.member(club, f.account())
    mia = f.child(parent, style="counting", card_set="dots")
    membership.bring_child(club.pk, parent, mia.pk)
    practise(mia, 30)
    assert needs(club) == ["turn"]
    practise(mia, 30, club=club)
    press(f.client_of(teacher), f"/clubs/{club.pk}/report/", "Move up")()
    assert (mia.memberships.get(club=club).card_set, ways(parent.children)[0][0]) == (
        "fingers",
        "dots",
    )
    press(f.client_of(parent), "/household/report/", "Move up")()
    assert ways(parent.children)[0][0] == "fingers"


@pytest.mark.parametrize("is_pupil", [True, False])
def test_children_move_up_by_themselves_at_a_games_end_once_they_are_let(club, teacher, is_pupil):
    child = pupil(club) if is_pupil else f.child(teacher, style="counting", card_set="dots")
    report = f"/clubs/{club.pk}/report/" if is_pupil else "/household/report/"
    practise(child, 30)

    def set_after_a_game():
        f.finished(User.objects.get(pk=child.pk), "easy")
        return User.objects.get(pk=child.pk).card_set

    assert set_after_a_game() == "dots"
    assert 'aria-pressed="true"' in press(f.client_of(teacher), report, "Let them move up")()
    assert [set_after_a_game(), set_after_a_game()] == ["fingers", "fingers"]
    practise(child, 30, level="fingers")
    press(f.client_of(teacher), report, "Let them move up")()
    assert set_after_a_game() == "fingers"


def test_a_child_who_has_met_few_spots_moves_up_only_by_their_own_button(club, teacher):
    practise(short := pupil(club, "A"), 30, spots=3)
    for name in "BC":
        practise(pupil(club, name), 30)
    client, report = f.client_of(teacher), f"/clubs/{club.pk}/report/"
    assert "only 3 of the 10 spots" in press(client, report, "Move them all up")()
    press(client, report, "Let them move up")()
    f.finished(short, "easy")
    assert ways(club.pupils)[0][0] == "dots"
    press(client, report, "Move up")()
    assert ways(club.pupils)[0][0] == "fingers"
