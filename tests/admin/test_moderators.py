import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal

from games.accounts.models import User
from games.people.services import moderation
from tests.admin.support import (
    CLUBS,
    GAMES,
    GROUPS,
    LOG,
    REPORTS,
    RESULTS,
    USERS,
    confirm,
    logged,
    moderator,
    page,
    report,
    select,
    told,
)
from tests.support.factories import account, client_of, guest

RIGHTS = {
    "view_user",
    "ban_user",
    "unban_user",
    "rename_user",
    "view_report",
    "change_report",
}


def rights():
    group = Group.objects.get(name="Moderators")
    return set(group.permissions.values_list("codename", flat=True))


def test_every_migrate_leaves_the_group_with_exactly_its_rights(db):
    assert rights() == RIGHTS
    Group.objects.get().permissions.set(Permission.objects.filter(codename="delete_game"))
    emit_post_migrate_signal(0, False, "default")
    assert rights() == RIGHTS
    Group.objects.all().delete()
    Permission.objects.all().delete()
    emit_post_migrate_signal(0, False, "default")
    assert rights() == RIGHTS


def test_a_moderator_reaches_people_and_reports_alone(mod):
    for address in (USERS, REPORTS):
        assert mod.get(address).status_code == 200
    index = mod.get("/admin/").text
    for address in (GAMES, RESULTS, CLUBS, GROUPS, LOG):
        assert mod.get(address).status_code == 403
        assert address not in index


@pytest.mark.parametrize(
    "make",
    [
        moderator,
        lambda: account(is_staff=True),
        lambda: account(is_superuser=True),
        lambda: account(is_staff=True, is_active=False),
        lambda: User.objects.get(username="Maud"),
    ],
)
def test_a_moderator_can_do_nothing_to_staff(mod, make):
    person = make()
    complaint = report(person)
    before = list(User.objects.order_by("pk").values())
    for name in ("ban", "unban", "rename"):
        assert "Only a superuser" in told(confirm(mod, name, person, name="New Name"))
        assert "Only a superuser" in told(select(mod, name, person, post="yes"))
    for name in ("ban", "rename"):
        confirm(mod, name, complaint, name="New Name")
    assert mod.get(page(person)).context["offers"] == []
    assert (list(User.objects.order_by("pk").values()), logged()) == (before, [])


def test_a_moderator_cannot_hand_out_rights_or_delete(mod):
    ann, group = account(), Group.objects.get()
    for name in ("make-moderator", "dismiss-moderator", "delete", "reset-link"):
        assert confirm(mod, name, ann).status_code == 403
        select(mod, name, ann, post="yes")
    assert mod.post(page(ann), {"is_staff": "on", "is_superuser": "on"}).status_code == 403
    assert mod.post(page(group), {"name": "Mine"}).status_code == 403
    assert mod.post(f"{GROUPS}add/", {"name": "Mine"}).status_code == 403
    mod.post(page(ann, "password"), {"password1": "x" * 12, "password2": "x" * 12})
    assert User.objects.get(pk=ann.pk, is_staff=False).password == ann.password


def test_a_moderator_cannot_settle_a_report_about_themselves(mod):
    complaint = report(User.objects.get(username="Maud"))
    assert "Someone else" in told(confirm(mod, "settle", complaint))


def test_making_and_dismissing_a_moderator(admin):
    ann = account()
    hers = client_of(ann)
    assert hers.get(REPORTS).status_code == 302
    assert "sign up first" in told(select(admin, "make-moderator", ann, guest(), post="yes"))
    assert hers.get(REPORTS).status_code == 200
    confirm(admin, "dismiss-moderator", ann)
    assert hers.get(REPORTS).status_code == 302


def test_a_link_from_before_a_promotion_stops_working(admin, client):
    ann = account()
    link = moderation.reset_link_path(ann)
    assert client.get(link).status_code == 200
    admin.post(page(ann), {"is_staff": "on", "is_superuser": "on"})
    assert User.objects.get(pk=ann.pk).is_superuser
    assert client.get(link).status_code == 410


def test_rights_without_the_staff_flag_are_refused(admin):
    response = admin.post(page(account()), {"groups": Group.objects.get().pk})
    assert "need “Staff” as well" in response.text


def test_a_superuser_makes_other_groups_but_leaves_the_moderators_be(admin):
    moderators = Group.objects.get()
    assert admin.post(page(moderators), {"name": "Other"}).status_code == 403
    assert "part of the site" in told(confirm(admin, "delete", moderators))
    form = admin.get(f"{GROUPS}add/").text
    assert "Can abort a game" in form
    assert "Can add move" not in form
    abort = Permission.objects.get(codename="abort_game")
    admin.post(f"{GROUPS}add/", {"name": "Referees", "permissions": [abort.pk]})
    assert Group.objects.get(name="Referees").permissions.get() == abort


def test_createsuperuser_opens_admin(db):
    call_command("createsuperuser", "--noinput", "--username", "admin", verbosity=0)
    index = client_of(User.objects.get()).get("/admin/").text
    assert all(address in index for address in (GAMES, USERS, REPORTS, GROUPS))
