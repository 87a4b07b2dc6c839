"""Groups of rights. Whoever can edit one can give themselves anything, so superusers alone do."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as _stock  # noqa: F401 (registers the page replaced below)
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest

from games.accounts.models import User
from games.admin.lists import RowsField
from games.admin.operations import DELETE, Answers, OperatingAdmin, Operation, Outcome
from games.people.services.staff import MODERATORS, named_permissions
from games.tools.errors import Refused

admin.site.unregister(Group)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


class DeleteGroup(Operation[Group]):
    name, label = DELETE, "Delete the group"
    permissions = None
    explanation = "Its members lose the rights that it gave them."

    def check(self, actor: User, target: Group) -> None:
        if target.name == MODERATORS:
            raise Refused("This group is part of the site.")

    def perform(self, actor: User, target: Group, answers: Answers) -> Outcome:
        Group.objects.filter(pk=target.pk).delete()
        return Outcome("Deleted.")


@admin.register(Group)
class GroupAdmin(OperatingAdmin):
    ordering = ("name",)
    fields = ("name", "permissions")
    operations = (DeleteGroup(),)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name != "permissions":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        rights = Permission.objects.filter(named_permissions(self._rights_in_use()))
        return db_field.formfield(
            form_class=RowsField,
            queryset=rights.select_related("content_type"),
            widget=forms.CheckboxSelectMultiple,
        )

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_superuser(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Every migrate would put the Moderators' rights back."""
        return _is_superuser(request) and not (obj and obj.name == MODERATORS)

    def _rights_in_use(self) -> tuple[str, ...]:
        """Most of the permissions that Django makes open nothing here."""
        names: list[str] = []
        for model in filter(self.admin_site.is_registered, apps.get_models()):
            page = self.admin_site.get_model_admin(model)
            if model is not Group:
                names.append(f"{model._meta.app_label}.view_{model._meta.model_name}")
            for operation in getattr(page, "operations", ()):
                names += operation.permissions or ()
        return tuple(names)
