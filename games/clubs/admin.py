"""Clubs, without their invitation links. A family is none of admin's business."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from games.accounts.models import User
from games.admin.lists import link_to, short_time
from games.admin.operations import DELETE, Answers, OperatingAdmin, Operation, Outcome
from games.clubs.services.membership import delete_club
from games.models import Club

from .queries import members_of


class DeleteClub(Operation[Club]):
    name, label = DELETE, "Delete the club"
    permissions = ("games.delete_club",)
    writes_alone = True
    explanation = (
        "The club and its link go for good, and so do its pupils, with their names and reports. "
        "Its other members keep their accounts and games."
    )

    def perform(self, actor: User, target: Club, answers: Answers) -> Outcome:
        delete_club(target.pk)
        return Outcome("Deleted.")


@admin.register(Club)
class ClubAdmin(OperatingAdmin):
    operations = (DeleteClub(),)
    list_display = ("name", "made")
    search_fields = ("name",)
    fields = readonly_fields = ("name", "made", "members")
    view_on_site = False  # its page is for members alone

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        clubs: QuerySet[Club] = super().get_queryset(request)
        return clubs.filter(household=None)

    def made(self, club: Club) -> str:
        return short_time(club.created_at)

    @admin.display(description="members, owner first")
    def members(self, club: Club) -> str:
        return format_html_join(mark_safe("<br>"), "{}", ([link_to(m)] for m in members_of(club)))
