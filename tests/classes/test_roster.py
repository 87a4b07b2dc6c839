"""/clubs/ID/players/, used through its forms as they are drawn."""

from collections import Counter, defaultdict
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.accounts.models import PlayStyle, User
from games.classes.class_list.sheet import MOST_CHARACTERS
from games.classes.services import roster
from games.clubs.services.membership import MOST_MEMBERS, bring_child
from games.clubs.signals import club_changed
from games.models import Submission
from games.people.services.children import FIRST_PREFERENCES
from games.tools import limits
from tests.security.world import stored_rows
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


class Forms(HTMLParser):
    """What a browser would send, by action."""

    def __init__(self, html):
        super().__init__()
        self.by_action = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.fields = self.by_action[attributes.get("action")] = defaultdict(list)
        is_off = attributes.get("type") in ("checkbox", "radio") and "checked" not in attributes
        if tag == "input" and "name" in attributes and not is_off:
            self.fields[attributes["name"]].append(attributes["value"])


class Teacher:
    def __init__(self, user=None, club=None):
        self.user = user or f.account()
        self.club = club or f.club(self.user)
        self.client, self.page = f.client_of(self.user), f"/clubs/{self.club.pk}/players/"

    def paste(self, text, **more):
        form = Forms(self.client.get(self.page).text).by_action[self.page]
        return self.client.post(self.page, form | {"names": text} | more)

    def confirm(self, preview, **edits):
        form = Forms(preview.text).by_action[f"{self.page}add/"]
        return self.client.post(f"{self.page}add/", form | edits, follow=True)

    def add(self, text):
        return self.confirm(self.paste(text))

    def change(self, pupil, **edits):
        address = f"{self.page}{pupil.pk}/"
        return self.client.post(
            address, Forms(self.client.get(address).text).by_action[address] | edits
        )

    @property
    def names(self):
        return list(self.club.pupils.order_by("pk").values_list("nickname", flat=True))

    @property
    def badges(self):
        pupils = self.club.memberships.exclude(user__classroom=None).order_by("pk")
        return list(pupils.values_list("user__avatar", "colour"))


@pytest.fixture
def teacher():
    return Teacher()


def many(count):
    return [f"Pupil {n}" for n in range(count)]


def test_a_list_is_shown_first_and_added_when_confirmed(teacher):
    assert f"{MOST_MEMBERS} members" in teacher.client.get(teacher.page).text
    preview = teacher.paste("Class 1B\nAnn\n<b>Ben</b>")
    assert "Class 1B" in [row.skipped for row in preview.context["preview"].skipped]
    assert "<b>Ben" not in preview.text
    assert teacher.names == []
    page = teacher.confirm(preview)
    assert teacher.names == ["Ann", "<b>Ben</b>"]
    assert "2 players were added." in page.text
    assert "Open the board" in page.text


def test_a_new_pupil_counts_aloud_in_the_teachers_language(teacher):
    teacher.client.cookies["django_language"] = "fr"
    teacher.add("Ann")
    ann = teacher.club.pupils.get()
    assert (ann.style, ann.language, ann.guardian) == (PlayStyle.COUNTING, "fr", None)
    assert f.chosen_preferences(ann) == FIRST_PREFERENCES


def test_the_board_hears_of_new_pupils(teacher, django_capture_on_commit_callbacks):
    heard = []

    def hear(club_id, **_):
        heard.append(club_id)

    club_changed.connect(hear)
    with django_capture_on_commit_callbacks(execute=True):
        teacher.add("Ann\nBen")
    club_changed.disconnect(hear)
    assert heard == [teacher.club.pk]


def test_rows_can_be_edited_left_out_and_taken_back_from_the_skipped(teacher):
    preview = teacher.paste("Ann\nBen\nKim Year")
    teacher.confirm(preview, name=["Annie", "", "Kim Year"], add=["0", "2"])
    assert teacher.names == ["Annie", "Kim Year"]


def test_a_shortened_name_is_shown_in_full_too(teacher):
    preview = teacher.paste("Alexandra Featherstonehaugh").text
    assert 'value="Alexandra F."' in preview
    assert ">Alexandra Featherstonehaugh</bdi>" in preview


def test_taps_choose_the_columns(teacher):
    text = "Luokka;Sukunimi;Etunimi\nOak;Virtanen;Aino\nElm;Niemi;Eino"

    def tap(preview, sample, button):
        columns = preview.context["preview"].chooser.columns
        [column] = (each for each in columns if sample in each.samples)
        return teacher.paste(text, layout=getattr(column, button).value)

    def shown(preview):
        return preview.context["preview"].rows[1].name

    preview = tap(teacher.paste(text), "Aino", "first")
    assert shown(preview) == "Aino Virtanen"
    assert shown(tap(preview, "Oak", "last")) == "Aino Oak"
    assert shown(tap(preview, "Virtanen", "first")) == "Virtanen Aino"
    assert shown(tap(preview, "Aino", "last")) == "Virtanen Aino"
    assert shown(tap(preview, "Virtanen", "last")) == "Aino"
    teacher.confirm(preview, add=["1", "2"])
    assert teacher.names == ["Aino Virtanen", "Eino Niemi"]


def test_whole_names_can_be_turned_round(teacher):
    text = "Okafor Chidi\nNair Tanvi"
    turn = teacher.paste(text).context["preview"].chooser.turn
    teacher.confirm(teacher.paste(text, layout=turn.value))
    assert teacher.names == ["Chidi Okafor", "Tanvi Nair"]


@pytest.mark.parametrize("text", ["Ann\nBen", "Ann, Ben, Cy", "Ann and Ben", "1\tAnn\n2\tBen"])
def test_a_plain_list_asks_nothing(teacher, text):
    assert '<button name="layout"' not in teacher.paste(text).text


@pytest.mark.parametrize("layout", ["2", "0-9", "-1", "9" * 30, "turned"])
def test_a_layout_that_the_list_does_not_have_is_ignored(teacher, layout):
    teacher.confirm(teacher.paste("Last,First\nLee,Ann", layout=layout))
    assert teacher.names == ["Ann Lee"]


def test_staff_come_unticked_and_a_note_is_left_out(teacher):
    preview = teacher.paste("givenName,familyName,role\nAva (EAL),Hill,Student\nNoor,Sato,teacher")
    assert 'value="Noor Sato"' in preview.text
    assert "Left out: " in preview.text
    teacher.confirm(preview)
    assert teacher.names == ["Ava Hill"]


def test_the_preview_says_who_will_see_the_names(teacher):
    parent = f.helper(teacher.club, "Petra")
    bring_child(teacher.club.pk, parent, f.child(parent, "Mia").pk)
    f.pupil(teacher.club, "Bo")
    section = teacher.paste("Ann").text.partition("Who will see")[2].partition("</section>")[0]
    assert strip_tags(section.partition("</h2>")[2]).split() == [
        "You",
        "Mia",
        "Petra",
        "The",
        "pupils",
    ]


def test_pupils_are_in_one_order_on_every_page(teacher):
    in_order = ["Álvaro", "Élodie", "Łucja", "Sam 2", "Sam 10", "Zoé"]
    teacher.add("\n".join(reversed(in_order)))
    for page in ("about/", "players/", "cards/", "set-up/", "board/", "cups/new/", "report.csv"):
        text = teacher.client.get(f"/clubs/{teacher.club.pk}/{page}").text
        assert sorted(in_order, key=text.index) == in_order, page


def test_other_columns_are_never_stored(teacher):
    text = "Name,Email\nAnn,secret@example.org"
    preview = teacher.paste(text)
    assert "secret@" in teacher.paste(text, edit="1").text
    assert not Submission.objects.exists()
    teacher.confirm(preview)
    assert teacher.names == ["Ann"]
    assert "secret@" not in str(stored_rows())


@pytest.mark.parametrize(
    ("name", "second"),
    [("Mia", "Mia (2)"), ("Abcdefghijk Lmnopqrstuvw", "Abcdefghijk Lmnopqrs (2)")],
)
def test_namesakes_are_told_apart_and_known_again(teacher, name, second):
    teacher.add(f"{name}\n{name}")
    assert teacher.names == [name, second]
    assert teacher.badges[0][0] != teacher.badges[1][0]
    again = teacher.paste(f"{name}\nBen\n{name}")
    assert again.text.count("Already in the class") == 2
    teacher.confirm(again)
    assert teacher.names == [name, second, "Ben"]


def test_a_true_namesake_is_added_once_however_often_it_is_sent(teacher):
    teacher.add("Mia")
    preview = teacher.paste("mia")
    assert "nobody was added" in teacher.confirm(preview).text
    teacher.confirm(preview, add="0", form_key="")
    assert "in the class already" in teacher.confirm(preview, add="0", form_key="").text
    assert teacher.names == ["Mia", "mia (2)"]


def test_a_familys_child_is_known_and_a_grown_up_is_no_namesake(teacher):
    parent = f.helper(teacher.club, "Ann")
    bring_child(teacher.club.pk, parent, f.child(parent, "Mia").pk)
    assert "Added by their family" in teacher.add("Ann\nMia").text
    assert teacher.names == ["Ann"]


@pytest.mark.django_db(transaction=True)
def test_two_teachers_at_once_add_the_class_once(teacher):
    club, names = teacher.club, ["Mia", "Mia", "Ben"]
    leaders = teacher.user, f.helper(club)
    added = race(*(lambda who=who: roster.add_pupils(club.pk, who, names) for who in leaders))
    assert sorted(map(len, added)) == [0, 3]
    assert teacher.names == ["Mia", "Mia (2)", "Ben"]


def test_a_full_club_has_no_two_badges_alike_and_its_faces_are_spread(teacher):
    teacher.add("\n".join(many(30)))
    faces = Counter([teacher.user.avatar, *(avatar for avatar, _ in teacher.badges)])
    assert set(faces.values()) == {2, 3}
    teacher.add("\n".join(many(MOST_MEMBERS - 1)))
    assert len(set(teacher.badges)) == MOST_MEMBERS - 1


def test_past_the_limit_nobody_is_added_and_the_text_is_kept(teacher):
    text = "\n".join(many(MOST_MEMBERS))
    refusal = teacher.paste(text)
    assert refusal.status_code == 409
    assert "room for 99 more, and this list has 100 new names" in refusal.text
    assert f">{text}</textarea>" in refusal.text
    assert teacher.names == []


def test_a_club_that_fills_up_during_the_preview_refuses_it_whole(teacher):
    preview = teacher.paste("Ann\nBen")
    roster.add_pupils(teacher.club.pk, teacher.user, many(MOST_MEMBERS - 2))
    refusal = teacher.confirm(preview, name=["Annie", "Ben"])
    assert (refusal.status_code, len(teacher.names)) == (409, MOST_MEMBERS - 2)
    teacher.confirm(refusal, add="0")
    assert teacher.names[-1] == "Annie"


@pytest.mark.parametrize("bad", ["", "You", "x" * 25, "a\0"])
def test_a_bad_name_adds_nobody_and_keeps_the_edits(teacher, bad):
    refusal = teacher.confirm(teacher.paste("Ann\nBen"), name=["Annie", bad])
    assert (refusal.status_code, teacher.names) == (422, [])
    rows = refusal.context["preview"].rows
    assert [(row.name, bool(row.error)) for row in rows] == [("Annie", False), (bad, True)]


def test_a_name_that_cannot_be_used_does_not_hold_up_the_rest(teacher):
    preview = teacher.paste("Ann\nYou")
    assert "The game uses that name itself" in preview.text
    teacher.confirm(preview)
    assert teacher.names == ["Ann"]


@pytest.mark.parametrize(
    "text",
    ["", " \n,", "a" * (MOST_CHARACTERS + 1), "\n".join(map(str, range(500)))],
    ids=["empty", "blank", "long", "many rows"],
)
def test_no_list_or_too_much_of_one_is_refused(teacher, text):
    refusal = teacher.paste(text)
    assert (refusal.status_code, refusal.context["names"]) == (422, text)


def test_new_pupils_are_limited_for_each_person_and_are_no_guests_of_the_address(
    teacher, monkeypatch
):
    assert limits.PUPILS.most >= 10 * 30
    monkeypatch.setattr(limits, "PUPILS", limits.PUPILS._replace(most=3, seconds=10**10))
    monkeypatch.setattr(limits, "GUESTS", limits.GUESTS._replace(most=1))
    teacher.add("Ann\nBen")
    assert teacher.add("Cy\nDi").status_code == 429
    assert teacher.names == ["Ann", "Ben"]
    Teacher(f.helper(teacher.club), teacher.club).add("Cy\nDi")
    assert len(teacher.names) == 4
    limits.GUESTS.check("127.0.0.1")


def test_the_list_costs_no_query_for_each_child(teacher):
    def queries(count):
        roster.add_pupils(teacher.club.pk, teacher.user, many(count))
        with CaptureQueriesContext(connection) as made:
            teacher.client.get(teacher.page)
        return len(made)

    assert queries(2) == queries(30)


def test_a_pupil_gets_another_name_face_and_shape(teacher):
    ann = f.pupil(teacher.club, "Ann", avatar="fox")
    teacher.change(ann, nickname="Annie", avatar="owl", colour="pink")
    assert (teacher.names, teacher.badges) == (["Annie"], [("owl", "pink")])
    assert User.objects.get(pk=ann.pk).guest_name.endswith("Owl")


def test_no_change_makes_two_pupils_alike(teacher):
    ann, ben = (
        f.pupil(teacher.club, "Ann", avatar="fox"),
        f.pupil(teacher.club, "Ben", avatar="owl"),
    )
    taken = teacher.badges[0][1]
    assert "has that name" in teacher.change(ben, nickname="ANN").text
    assert "has that face" in teacher.change(ben, avatar=ann.avatar, colour=taken).text
    teacher.change(ben, colour=taken)
    teacher.change(ben, avatar="fox")
    assert [avatar for avatar, _ in set(teacher.badges)] == ["fox", "fox"]


def test_only_the_clubs_own_pupils_can_be_changed(teacher):
    parent = f.helper(teacher.club)
    bring_child(teacher.club.pk, parent, (child := f.child(parent)).pk)
    for other in (parent, child, f.pupil(f.club(teacher.user))):
        reply = teacher.client.post(f"{teacher.page}{other.pk}/", {"nickname": "Zed"})
        assert reply.status_code == 404
