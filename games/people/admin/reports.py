"""Reported names, and the three ways to settle one."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import CHANGE
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.accounts.models import User
from games.accounts.names import name_key
from games.admin import filters
from games.admin.lists import link_to, short_time
from games.admin.operations import Answers, OperatingAdmin, Operation, Outcome, log
from games.models import Report
from games.people.services import moderation
from games.tools.errors import Refused

from .people import Ban, Rename


class Settle(Operation[Report]):
    name, label = "settle", "Settle"
    permissions: tuple[str, ...] = ("games.change_report",)
    explanation = "The report is closed, and nothing happens to the person."

    def check(self, actor: User, target: Report) -> None:
        if target.settled_at:
            raise Refused("Already settled.")
        if target.reported == actor and not actor.is_superuser:
            raise Refused("Someone else must settle a report about you.")

    def perform(self, actor: User, target: Report, answers: Answers) -> Outcome:
        if not moderation.settle_reports([target], actor):
            raise Refused("Already settled.")
        return Outcome("Settled.")


class SettleBy(Settle):
    """Act on the person, which answers every open report about them."""

    def __init__(self, remedy: Operation[User]) -> None:
        self.remedy = remedy
        self.name, self.label = remedy.name, f"{remedy.label} and settle"
        self.permissions = (*Settle.permissions, *(remedy.permissions or ()))
        self.one_at_a_time, self.writes_alone = remedy.one_at_a_time, remedy.writes_alone
        self.explanation = (
            f"{remedy.explanation} Every open report about them is settled, and nobody can take "
            "a name that was reported."
        )

    def subject(self, target: Report) -> str:
        """The name that was reported may be someone else's by now."""
        return str(target.reported)

    def check(self, actor: User, target: Report) -> None:
        super().check(actor, target)
        self.remedy.check(actor, target.reported)

    def form(self, target: Report, data: Any) -> forms.Form:
        return self.remedy.form(target.reported, data)

    def perform(self, actor: User, target: Report, answers: Answers) -> Outcome:
        moderation.remove_reported_names(target.reported)
        done = self.remedy.carry_out(actor, target.reported, answers)
        others = list(target.reported.reports.filter(settled_at=None).exclude(pk=target.pk))
        moderation.settle_reports([target, *others], actor)
        outcome = Outcome(f"{done.note} Settled.")
        for report in others:
            log(actor, report, CHANGE, outcome.note)
        return outcome


@admin.register(Report)
class ReportAdmin(OperatingAdmin):
    operations = (Settle(), SettleBy(Rename()), SettleBy(Ban()))
    list_display = ("reported_name", "reason", "person", "made", "state")
    list_filter = (filters.ByState,)
    search_fields = ("name",)
    search_help_text = "Any part of the reported name, or of the person's name now."
    fields = readonly_fields = ("reported_name", "reason", "person", "reporter", "made", "state")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        reports: QuerySet[Report] = super().get_queryset(request)
        return reports.select_related("reported", "settled_by")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return Q(name__icontains=typed) | Q(reported__name_key__contains=name_key(typed))

    def reported_name(self, report: Report) -> str:
        return report.name

    @admin.display(description="person now")
    def person(self, report: Report) -> str | None:
        return link_to(report.reported)

    def made(self, report: Report) -> str:
        return short_time(report.created_at)

    def state(self, report: Report) -> str:
        if report.settled_at is None:
            return "Open"
        by = f" by {report.settled_by}" if report.settled_by else ""
        return f"Settled{by}, {short_time(report.settled_at)}"

    def panels(self, request: HttpRequest, target: Report) -> dict[str, Any]:
        return {"title": f"Report about {target}"}
