import pytest
from django.test import Client

from games.models import Report, Standing, Status
from games.people.services import moderation
from games.tables.queries.table import seats_of
from games.tools.errors import BadInput, Refused
from tests.support.factories import account, client_of, finished, fresh, guest, playing
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def report(client, name="Zoë", reason="rude", address="127.0.0.1"):
    return client.post(f"/u/{name}/report/", {"reason": reason}, REMOTE_ADDR=address)


def test_the_form_has_preset_reasons_and_files_nothing(client):
    account("Zoë")
    page = client.get("/u/zoë/report/").text
    assert page.count('type="radio"') == 5
    assert "<textarea" not in page
    assert not Report.objects.exists()


def test_anyone_can_report_but_has_one_open_report_a_name():
    zoe = account("Zoë")
    for client in (Client(), client_of(guest()), client_of(account())):
        for reason in ("rude", "advert"):
            assert report(client, reason=reason).url == "/u/Zo%C3%AB/"
    report(Client(), address="192.0.2.7")
    assert list(zoe.reports.values_list("name", "reason")) == [("Zoë", "rude")] * 4


def test_a_settled_or_changed_name_can_be_reported_again(client):
    zoe, admin = account("Zoë"), account(is_staff=True)
    report(client)
    assert moderation.settle_reports(Report.objects.all(), admin) == 1
    assert moderation.settle_reports(Report.objects.all(), account()) == 0
    assert Report.objects.values_list("settled_by", "visitor").get() == (admin.pk, "")
    report(client)
    moderation.rename(zoe, "Zed")
    report(client, "Zed")
    assert sorted(zoe.reports.filter(settled_at=None).values_list("name")) == [("Zed",), ("Zoë",)]


def test_bad_reports_file_nothing(client):
    zoe, someone = account("Zoë"), guest()
    assert "Pick one of the reasons" in report(client, reason="my own words").text
    assert report(client_of(zoe)).status_code == 409
    for name in ("Nobody", someone.username, "a%00b"):
        assert report(client, name).status_code == 404
    assert not Report.objects.exists()


def test_reports_are_limited_even_for_a_string_of_new_guests(settings):
    settings.TRASH_LIMIT_SCALE = 0.1
    account("Zoë")
    assert [report(client_of(guest())).status_code for _ in range(3)] == [302, 302, 429]


@pytest.mark.django_db(transaction=True)
def test_a_doubled_report_is_one():
    zoe = account()
    race(*[lambda: moderation.report_name(zoe, "rude", None, "192.0.2.1")] * 3)
    assert Report.objects.count() == 1


def test_a_ban_resigns_games_and_takes_a_name_off_the_boards_until_it_is_lifted():
    ada, ben = account(), account()
    finished(ada, ben)
    game, client = playing(ada, ben), client_of(ada)
    listed = Standing.objects.filter(user=ada, is_listed=True)
    moderation.ban(ada)
    assert (fresh(game).status, seats_of(game)[1].place) == (Status.FINISHED, 1)
    assert client.get("/accounts/settings/").status_code == 302
    assert not listed.exists()
    moderation.unban(ada)
    assert listed.exists()


def test_an_admins_rename_keeps_to_the_rules():
    ada, _ = account("Ada"), account("Ben")
    for name in ("ben", "Pixel", ""):
        with pytest.raises(BadInput):
            moderation.rename(ada, name)
    with pytest.raises(Refused, match="guest"):
        moderation.rename(guest(), "Typed")
    ada.refresh_from_db()
    assert ada.username == "Ada"
