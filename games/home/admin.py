"""Everything that anyone has done in admin. Django itself shows only your own last ten."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.http import HttpRequest

from games.accounts.names import name_key
from games.admin.lists import ReadOnlyAdmin, short_time
from games.tools.codes import read_codes


@admin.register(LogEntry)
class LogAdmin(ReadOnlyAdmin):
    list_display = fields = readonly_fields = ("when", "who", "subject", "what")
    list_select_related = ("user", "content_type")
    search_fields = ("object_repr",)
    search_help_text = "A game's code, a person's name, or the name of whoever acted."

    def matching(self, request: HttpRequest, typed: str) -> Q:
        subject = Q(object_repr__icontains=typed) | Q(object_repr__in=read_codes(typed))
        return subject | Q(user__name_key=name_key(typed))

    def when(self, entry: LogEntry) -> str:
        return short_time(entry.action_time)

    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    def subject(self, entry: LogEntry) -> str:
        kind = entry.content_type.name if entry.content_type else "unknown"
        return f"{entry.object_repr} ({kind})"

    def what(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else entry.get_change_message()
