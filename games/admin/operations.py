"""An operation has a permission, a confirmation page and a log entry, on lists and detail pages."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, NamedTuple

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from games.accounts.models import User
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing, writing_alone

from .lists import M, ReadOnlyAdmin, actor_of, is_id, page_of

MOST_AT_ONCE = 100
DELETE = "delete"

Answers = dict[str, Any]


class Outcome(NamedTuple):
    note: str  # for the message and the log, so never translated
    level: int = messages.SUCCESS
    secret_path: str = ""  # shown once, and never stored


class Operation(Generic[M]):
    name: str  # in the address
    label: str
    explanation: str
    permissions: tuple[str, ...] | None  # None: for superusers alone
    one_at_a_time = False
    writes_alone = False  # its service does, so the transaction round it must too

    def is_open_to(self, actor: User) -> bool:
        return actor.is_superuser if self.permissions is None else actor.has_perms(self.permissions)

    def subject(self, target: M) -> str:
        """Whom or what it acts on, for the admin to read."""
        return str(target)

    def check(self, actor: User, target: M) -> None:
        """Raise Refused if this cannot be done now. The service has the last word."""

    def form(self, target: M, data: Any) -> forms.Form:
        """What to ask on the confirmation page, for an operation done one at a time."""
        return forms.Form(data)

    def prepare(self, target: M) -> Answers:
        """Slow reading, done before the transaction holds up any move. It joins the answers."""
        return {}

    def perform(self, actor: User, target: M, answers: Answers) -> Outcome:
        raise NotImplementedError

    def obstacle(self, actor: User, target: M) -> str:
        try:
            self.check(actor, target)
        except Refused as refusal:
            return str(refusal)
        return ""

    def carry_out(self, actor: User, target: M, answers: Answers) -> Outcome:
        """The change and its log entry are stored together, or not at all."""
        answers = answers | self.prepare(target)
        with writing_alone() if self.writes_alone else writing():
            self.check(actor, target)
            if self.name == DELETE:
                # First, so that deleting a person takes their name out of this entry too.
                log(actor, target, DELETION)
                return self.perform(actor, target, answers)
            outcome = self.perform(actor, target, answers)
            log(actor, target, CHANGE, outcome.note)
            return outcome


def log(actor: User, target: Model, flag: int, note: str = "") -> None:
    LogEntry.objects.log_actions(actor.pk, [target], flag, note)


class OperatingAdmin(ReadOnlyAdmin):
    operations: Sequence[Operation[Any]] = ()
    change_form_template = "admin/detail.html"

    def panels(self, request: HttpRequest, target: Any) -> dict[str, Any]:
        """More context for the detail page."""
        return {}

    def open_operations(self, request: HttpRequest) -> list[Operation[Any]]:
        return [each for each in self.operations if each.is_open_to(actor_of(request))]

    def get_urls(self) -> list[URLPattern]:
        """Ours come first, so that a deletion takes the place of Django's, at its address."""
        return [
            path(
                f"<path:object_id>/{operation.name}/",
                self.admin_site.admin_view(partial(self._operate_on_one, operation)),
                name=self._url_name(operation.name),
            )
            for operation in self.operations
        ] + super().get_urls()

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = {}
        for operation in self.open_operations(request):
            name = "delete_selected" if operation.name == DELETE else operation.name
            actions[name] = partial(self._operate_on_selected, operation), name, operation.label
        return actions

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not all(map(is_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            messages.error(request, "That selection cannot be read. Nothing was changed.")
            return None
        return super().response_action(request, *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if target := context["original"]:
            context["offers"] = [
                (operation, self._address(request, operation, target))
                for operation in self.open_operations(request)
                if not operation.obstacle(actor_of(request), target)
            ]
            context |= {"title": str(target), "subtitle": None} | self.panels(request, target)
        return super().render_change_form(request, context, *args, **kwargs)

    def _operate_on_one(
        self, operation: Operation[Any], request: HttpRequest, object_id: str
    ) -> HttpResponse:
        actor = actor_of(request)
        if not (self.has_view_permission(request) and operation.is_open_to(actor)):
            raise PermissionDenied
        to_list = self._keeping_filters(request, reverse(f"admin:{self._url_name('changelist')}"))
        target = self.get_object(request, object_id)
        if target is None:
            messages.warning(request, f"That {self.opts.verbose_name} no longer exists.")
            return HttpResponseRedirect(to_list)
        back = self._keeping_filters(request, page_of(target))
        subject = operation.subject(target)
        form = operation.form(target, request.POST if _is_confirmed(request) else None)
        try:
            operation.check(actor, target)
            outcome = _submit(operation, actor, target, form)
        except Refused as refusal:
            messages.error(request, f"{subject}: {refusal}")
            return HttpResponseRedirect(back)
        if outcome is None:
            return self._page(request, "confirm", operation, back, target=subject, form=form)
        if outcome.secret_path:
            link = site_origin(request) + outcome.secret_path
            return self._page(request, "reset_link", operation, back, target=subject, link=link)
        messages.add_message(request, outcome.level, f"{subject}: {outcome.note}")
        return HttpResponseRedirect(to_list if operation.name == DELETE else back)

    def _operate_on_selected(
        self, operation: Operation[Any], _: object, request: HttpRequest, selected: QuerySet[Any]
    ) -> HttpResponse | None:
        targets = list(selected[: MOST_AT_ONCE + 1])
        most = 1 if operation.one_at_a_time else MOST_AT_ONCE
        if not targets:
            messages.warning(request, "What you selected is no longer in this list.")
        elif len(targets) > most:
            how_many = "one" if most == 1 else f"at most {most}"
            messages.error(request, f"Select {how_many} for “{operation.label}”.")
        elif operation.one_at_a_time:
            return HttpResponseRedirect(self._address(request, operation, targets[0]))
        elif _is_confirmed(request):
            self._carry_out_each(request, operation, targets)
        else:
            actor = actor_of(request)
            rows = [(t.pk, operation.subject(t), operation.obstacle(actor, t)) for t in targets]
            return self._page(request, "confirm", operation, request.get_full_path(), rows=rows)
        return None

    def _carry_out_each(
        self, request: HttpRequest, operation: Operation[Any], targets: Sequence[Model]
    ) -> None:
        """One refusal does not stop the rest. Those with the same outcome share a message."""
        names: dict[Outcome, list[str]] = {}
        for listed in targets:
            target = self.get_object(request, str(listed.pk))  # an earlier one may have changed it
            if target is None:
                continue
            try:
                outcome = operation.carry_out(actor_of(request), target, {})
            except Refused as refusal:
                outcome = Outcome(str(refusal), messages.ERROR)
            names.setdefault(outcome, []).append(operation.subject(listed))
        for outcome, those in names.items():
            messages.add_message(request, outcome.level, f"{', '.join(those)}: {outcome.note}")

    def _page(
        self, request: HttpRequest, name: str, operation: Operation[Any], back: str, **context: Any
    ) -> HttpResponse:
        context |= {"title": operation.label, "operation": operation, "opts": self.opts}
        return TemplateResponse(
            request,
            f"admin/{name}.html",
            self.admin_site.each_context(request) | context | {"back": back},
        )

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def _address(self, request: HttpRequest, operation: Operation[Any], target: Model) -> str:
        filters = QueryDict(self.get_preserved_filters(request))
        return reverse(f"admin:{self._url_name(operation.name)}", args=[target.pk], query=filters)

    def _keeping_filters(self, request: HttpRequest, address: str) -> str:
        filters = self.get_preserved_filters(request)
        return add_preserved_filters({"preserved_filters": filters, "opts": self.opts}, address)


def _is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("post") == "yes"


def _submit(
    operation: Operation[Any], actor: User, target: Model, form: forms.Form
) -> Outcome | None:
    """None if the form has yet to be filled in properly."""
    if not form.is_valid():
        return None
    try:
        return operation.carry_out(actor, target, form.cleaned_data)
    except BadInput as problem:
        form.add_error(next(iter(form.fields), None), str(problem))
        return None


def site_origin(request: HttpRequest) -> str:
    """An address that works on someone else's device, even if the admin is at localhost."""
    return settings.TRASH_LINK_ORIGIN or request.build_absolute_uri("/").removesuffix("/")
