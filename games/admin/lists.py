"""Read-only lists that stay quick on a large site, and answer only the questions they offer."""

import re
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from games.accounts.models import User
from games.accounts.names import name_key, tidy
from games.models import Game, Seat
from games.people.queries.acquaintance import account_named
from games.tools.codes import read_codes

MOST_PLAYERS = 20


class Sought(NamedTuple):
    """The game and the people that some typed words may mean."""

    game_ids: list[int]
    user_ids: list[int]
    has_more_people: bool

    def games(self) -> Q:
        return Q(pk__in=self.game_ids) | seated(self.user_ids)

    def results(self) -> Q:
        return Q(game__in=self.game_ids) | Q(user__in=self.user_ids)


def name_contains(typed: str) -> Q:
    """A filter on User, which ignores case and Unicode form as logging in does."""
    account = Q(is_guest=False, name_key__contains=name_key(typed))
    return account | Q(is_guest=True, guest_name__icontains=tidy(typed))


def seated(user_ids: list[int]) -> Q:
    return Q(pk__in=Seat.objects.filter(user__in=user_ids).values("game"))


def seek_code_or_player(typed: str) -> Sought:
    """An account's whole name means that person alone; other words, any name that has them."""
    game_ids = list(Game.objects.filter(code__in=read_codes(typed)).values_list("pk", flat=True))
    if account := account_named(typed):
        return Sought(game_ids, [account.pk], False)
    if game_ids:
        return Sought(game_ids, [], False)
    people = User.objects.filter(name_contains(typed)).order_by("-pk")
    user_ids = list(people.values_list("pk", flat=True)[: MOST_PLAYERS + 1])
    return Sought([], user_ids[:MOST_PLAYERS], len(user_ids) > MOST_PLAYERS)


M = TypeVar("M", bound=Model)

PAGES_AHEAD = 20
LAST_PAGE = 2000

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    _Paginator = Paginator[Any]
else:
    ModelAdmin, _Paginator = admin.ModelAdmin, Paginator


def is_id(text: str) -> bool:
    """Whether a database can take this as a primary key."""
    return re.fullmatch(r"[0-9]{1,18}", text) is not None


class RowsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        """Django would ask the database for any number, however big."""
        if not all(map(is_id, value or ())):
            raise forms.ValidationError(self.error_messages["invalid_list"], "invalid_list")
        return super().clean(value)


def actor_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def page_of(obj: Model) -> str:
    return reverse(f"admin:{obj._meta.app_label}_{obj._meta.model_name}_change", args=[obj.pk])


def link_to(obj: Model | None) -> str | None:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', page_of(obj), obj) if obj else None


def short_time(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j M Y, H:i")


def code_or_player(request: HttpRequest, typed: str) -> Sought:
    sought = seek_code_or_player(typed)
    if sought.has_more_people:
        messages.warning(
            request,
            f"Many names match, so this list covers only the {MOST_PLAYERS} newest of "
            "those players. Type more of the name.",
        )
    return sought


class NearbyPages(_Paginator):
    """Counts only some way past the page in view, never the whole table."""

    def __init__(self, rows: QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self._rows = rows
        self._most = (min(page, LAST_PAGE) - 1 + PAGES_AHEAD) * per_page

    @cached_property
    def _found(self) -> int:
        return self._rows.order_by().values("pk")[: self._most + 1].count()

    @cached_property
    def count(self) -> int:
        return min(self._found, self._most)

    @property
    def has_more(self) -> bool:
        return self._found > self._most


class IndexedOrder(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        """Django uses `sortable_by` for the headings alone, and obeys any ?o= in the address."""
        is_offered = field_name in (self.sortable_by or ())
        return super().get_ordering_field(field_name) if is_offered else None


class ReadOnlyAdmin(ModelAdmin):
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by: ClassVar[tuple[str, ...]] = ()

    def matching(self, request: HttpRequest, typed: str) -> Q:
        """The rows that a search finds. `search_fields` only makes the box appear."""
        return Q(*((f"{name}__icontains", typed) for name in self.search_fields), _connector=Q.OR)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        typed = tidy(search_term)
        if re.search("[\0\ud800-\udfff]", typed) or len(typed) > 500:
            return queryset.none(), False
        return queryset.filter(self.matching(request, typed)) if typed else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any field, so ?snapshot__contains= would spell out a game's seed."""
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return IndexedOrder

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **kw: Any
    ) -> NearbyPages:
        page = request.GET.get(PAGE_VAR, "")
        return NearbyPages(queryset, per_page, max(1, int(page)) if is_id(page) else 1)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
