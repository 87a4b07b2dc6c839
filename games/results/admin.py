"""The ledger, to read. A result is corrected by voiding its game."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin import filters
from games.admin.lists import ReadOnlyAdmin, code_or_player, link_to, short_time
from games.models import Result
from games.words.guest_names import FORMER_PLAYER


@admin.register(Result)
class ResultAdmin(ReadOnlyAdmin):
    list_display = ("finished", "table", "person", "placing", "rating", "remark")
    list_filter = (filters.ByEdition, filters.ByRated)
    search_fields = ("game__code",)
    search_help_text = "A code, a table's link or a player's name."
    fields = readonly_fields = (*list_display, "edition", "opponents", "longest_chain")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        results: QuerySet[Result] = super().get_queryset(request)
        # Not a join, which would tempt the planner to start from the games and sort everything.
        return results.prefetch_related("game", "user")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return code_or_player(request, typed).results()

    def finished(self, result: Result) -> str:
        return short_time(result.finished_at)

    @admin.display(description="game")
    def table(self, result: Result) -> str | None:
        return link_to(result.game)

    def person(self, result: Result) -> str:
        return link_to(result.user) or FORMER_PLAYER

    @admin.display(description="place")
    def placing(self, result: Result) -> str:
        return f"{result.place} of {result.seat_count}"

    def rating(self, result: Result) -> str:
        if result.rating_before is None or result.rating_change is None:
            return self.get_empty_value_display()
        return f"{result.rating_before:.0f} {result.rating_change:+.2f}"
