"""Accounts and guests. The one form here, for staff rights, is a superuser's alone."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.accounts.models import FORMER_STAFF, User
from games.accounts.names import name_key
from games.admin import filters
from games.admin.lists import RowsField, actor_of, link_to, name_contains, short_time
from games.admin.operations import DELETE, Answers, OperatingAdmin, Operation, Outcome
from games.people.queries.household import parents_of
from games.people.services import accounts, moderation, pin, staff
from games.tools import site_settings
from games.tools.errors import Refused


def _require_someone_else(actor: User, person: User) -> None:
    """So the site always keeps a superuser who can log in."""
    if person == actor:
        raise Refused("You cannot do that to yourself.")


class Ban(Operation[User]):
    name, label = "ban", "Ban"
    permissions = ("accounts.ban_user",)
    writes_alone = True
    explanation = (
        "They resign their running games, leave the boards, and can no longer log in or play "
        "under this name, which shows as “Removed player”. Their children resign too, and "
        "their own devices stop. A class with no other leader is shut. On a site by invitation "
        "only, their clubs get new links. A ban can be lifted."
    )

    def check(self, actor: User, target: User) -> None:
        staff.require_right_over(actor, target)
        _require_someone_else(actor, target)
        if not target.is_active:
            raise Refused("Already banned.")

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        moderation.ban(target)
        return Outcome("Banned.")


class Unban(Operation[User]):
    name, label = "unban", "Unban"
    permissions = ("accounts.unban_user",)
    writes_alone = True
    explanation = (
        "They can play again, and return to the boards. An account logs in afresh. A guest, and "
        "children’s own devices, carry on in the same browser."
    )

    def check(self, actor: User, target: User) -> None:
        staff.require_right_over(actor, target)
        if target.is_active:
            raise Refused("Not banned.")

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        moderation.unban(target)
        return Outcome("Unbanned.")


class NameForm(forms.Form):
    name = forms.CharField(label="New name", max_length=200)


class Rename(Operation[User]):
    name, label = "rename", "Rename"
    permissions = ("accounts.rename_user",)
    one_at_a_time = writes_alone = True
    explanation = (
        "The new name shows everywhere at once, and nobody can take the old one. They are told, "
        "stay logged in, and use the new name the next time they log in."
    )

    def check(self, actor: User, target: User) -> None:
        staff.require_right_over(actor, target)
        if target.is_guest:
            raise Refused("A guest's name is made up by the site, and cannot be typed.")

    def form(self, target: User, data: Any) -> forms.Form:
        return NameForm(data)

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        old = target.username
        moderation.rename(target, answers["name"])
        return Outcome(f"Renamed from {old} to {target.username}.")


class IssueResetLink(Operation[User]):
    name, label = "reset-link", "Issue a reset link"
    permissions = None  # a link opens the account
    one_at_a_time = True
    explanation = (
        "Whoever opens the link can choose a new password and is logged in as this person. "
        "Be sure who is asking. The account’s owner is told when it is issued and when it is used."
    )

    def check(self, actor: User, target: User) -> None:
        moderation.require_password(target)

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        path = moderation.reset_link_path(target, actor)
        return Outcome("Issued a reset link.", secret_path=path)


class RemovePin(Operation[User]):
    name, label = "remove-pin", "Remove the gate’s PIN"
    permissions = None
    one_at_a_time = True
    explanation = (
        "For a parent who has lost both the PIN and its spare code. Their gate asks a sum again. "
        "Be sure that it is the parent who is asking."
    )

    def check(self, actor: User, target: User) -> None:
        if not pin.stored_pin(target):
            raise Refused("Their family has no PIN.")

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        pin.remove_pin(target)
        return Outcome("Removed the PIN.")


class MakeModerator(Operation[User]):
    name, label = "make-moderator", "Make a moderator"
    permissions = None
    explanation = (
        "They can then log in here to ban, unban and rename players, and settle reports. "
        "They get no rights over games or staff, and no way into an account."
    )

    def check(self, actor: User, target: User) -> None:
        staff.require_fit_for_staff(target)
        if target.is_superuser or staff.is_moderator(target):
            raise Refused("Already has a moderator's rights.")

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        staff.make_moderator(target)
        return Outcome("Made a moderator.")


class DismissModerator(Operation[User]):
    name, label = "dismiss-moderator", "Dismiss as moderator"
    permissions = None
    explanation = "They keep their account and their games, and lose a moderator's rights at once."

    def check(self, actor: User, target: User) -> None:
        if not staff.is_moderator(target):
            raise Refused("Not a moderator.")

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        staff.dismiss_moderator(target)
        return Outcome("Dismissed as moderator.")


class DeletePerson(Operation[User]):
    name, label = DELETE, "Delete the user"
    permissions = ("accounts.delete_user",)
    writes_alone = True
    explanation = (
        "The user goes for good, with any children whom they look after and the pupils of any "
        "class that has no other leader, and resigns any running games. Other people's games and "
        "ratings stay whole, with “Former player” in these seats. For staff, the log of what "
        "they did here stays, without their name."
    )

    def check(self, actor: User, target: User) -> None:
        staff.require_right_over(actor, target)
        _require_someone_else(actor, target)

    def perform(self, actor: User, target: User, answers: Answers) -> Outcome:
        accounts.delete_account(target)
        return Outcome("Deleted.")


RIGHTS = ("is_staff", "is_superuser", "groups")
REPORTS_SHOWN = 20

_ModelForm = forms.ModelForm[User] if TYPE_CHECKING else forms.ModelForm


class RightsForm(_ModelForm):  # type: ignore[valid-type,misc]
    class Meta:
        field_classes = {"groups": RowsField}
        widgets = {"groups": forms.CheckboxSelectMultiple}
        labels = {"is_staff": "Staff", "is_superuser": "Superuser"}
        help_texts = {
            "is_staff": "May log in to admin.",
            "is_superuser": "Has every right, over other staff too.",
            "groups": "What a member of staff may do.",
        }

    def clean(self) -> None:
        chosen = self.cleaned_data
        if (chosen.get("is_superuser") or chosen.get("groups")) and not chosen.get("is_staff"):
            raise forms.ValidationError("These rights need “Staff” as well.")
        if chosen.get("is_staff") and not self.instance.is_staff:
            try:
                staff.require_fit_for_staff(self.instance)
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from None


def _links(people: QuerySet[User]) -> str:
    """By generated names: a typed one is not for moderators."""
    pages = [(reverse("admin:accounts_user_change", args=[one.pk]), one) for one in people]
    return format_html_join(", ", '<a href="{}">{}</a>', pages)


def _sees_typed_names(request: HttpRequest) -> bool:
    """The owner of a site by invitation knows its grown-ups by these, and by no made-up name."""
    return actor_of(request).is_superuser and site_settings.is_by_invitation()


def _typed_name_contains(typed: str) -> Q:
    """Compared here, since SQLite knows the case of no letter outside ASCII.

    A name that is only on a seat is left out, because a child may have sat there.
    """
    grown_ups = Q(is_guest=True, guardian=None, classroom=None)
    names = User.objects.filter(grown_ups).values_list("nickname", flat=True).distinct()
    sought = name_key(typed).replace(" ", "")
    found = [name for name in names if name and sought in name_key(name).replace(" ", "")]
    return grown_ups & Q(nickname__in=found)


@admin.register(User)
class PersonAdmin(OperatingAdmin):
    operations = (
        Ban(),
        Unban(),
        Rename(),
        IssueResetLink(),
        RemovePin(),
        MakeModerator(),
        DismissModerator(),
        DeletePerson(),
    )
    form = RightsForm
    list_display = ("name", "kind", "standing", "joined")
    list_select_related = ("classroom",)
    list_filter = (filters.ByKindOfUser, filters.ByBan)
    sortable_by = ("name", "joined")
    search_fields = ("name_key",)
    search_help_text = "Any part of a name."
    change_form_template = "admin/person.html"
    readonly_fields = ("name", "kind", "standing", "email", "joined", "last_login")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        people: QuerySet[User] = super().get_queryset(request)
        return people.exclude(is_active=False, username__startswith=FORMER_STAFF)

    def matching(self, request: HttpRequest, typed: str) -> Q:
        is_email = "@" in typed and actor_of(request).is_superuser
        found = Q(email__iexact=typed) if is_email else name_contains(typed)
        return found | _typed_name_contains(typed) if _sees_typed_names(request) else found

    def get_list_display(self, request: HttpRequest) -> Any:
        name, *others = self.list_display
        return (name, "typed_name", *others) if _sees_typed_names(request) else self.list_display

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Not their own rights, so that a superuser always remains."""
        actor = actor_of(request)
        return actor.is_superuser and obj != actor and not (obj and obj.is_guest)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        is_superuser = actor_of(request).is_superuser
        about = [name for name in self.readonly_fields if is_superuser or name != "email"]
        if obj and self.typed_name(obj) and _sees_typed_names(request):
            about.insert(1, "typed_name")
        if obj and obj.is_pupil:
            about.append("club")
        elif obj and obj.is_child:
            about.append("looked_after_by")
        elif obj and obj.own_children.exists():
            about.append("looks_after")
        fieldsets: list[Any] = [(None, {"fields": about})]
        if self.has_change_permission(request, obj):
            fieldsets.append(("Rights", {"fields": RIGHTS}))
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return (*self.readonly_fields, "typed_name", "club", "looked_after_by", "looks_after")

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return db_field.formfield(**kwargs)  # without admin's pop-up buttons

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if form.has_changed():
            staff.save_rights(obj)

    def view_on_site(self, person: User) -> str | None:
        has_profile = person.is_active and not person.is_guest
        return reverse("profile", args=[person.username]) if has_profile else None

    @admin.display(ordering="name_key")
    def name(self, person: User) -> str:
        return person.display_name

    def typed_name(self, person: User) -> str | None:
        if not person.nickname or person.is_child:
            return None
        return format_html("<bdi>{}</bdi>", person.nickname)

    def kind(self, person: User) -> str:
        if person.is_staff:
            return "Superuser" if person.is_superuser else "Staff"
        if person.classroom:
            return f"Pupil in {person.classroom}"
        if person.is_child:
            return "Child"
        return "Guest" if person.is_guest else "Account"

    def club(self, pupil: User) -> str | None:
        return link_to(pupil.classroom)

    def looked_after_by(self, child: User) -> str:
        return _links(parents_of(child.household_id))

    def looks_after(self, guardian: User) -> str:
        return _links(guardian.own_children)

    @admin.display(description="status")
    def standing(self, person: User) -> str:
        return "Active" if person.is_active else "Banned"

    @admin.display(ordering="pk")
    def joined(self, person: User) -> str:
        return short_time(person.date_joined)

    def panels(self, request: HttpRequest, target: User) -> dict[str, Any]:
        return {
            "reports": target.reports.order_by("-pk")[:REPORTS_SHOWN],
            "games_address": reverse("admin:games_game_changelist", query={"player": target.pk}),
        }
