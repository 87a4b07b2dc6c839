"""The field for a time zone."""

from functools import cache
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from trash_site.config import environment


@cache
def _offered() -> list[str]:
    """Not the systems' own oddments, such as Etc/GMT+5, whose sign is backwards."""
    places = (zone for zone in environment.zones().values() if "/" in zone)
    return ["UTC", *sorted(zone for zone in places if not zone.startswith(("Etc/", "SystemV/")))]


class ZoneSelect(forms.Widget):
    """Django's Select would render a template for each of five hundred options."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = environment.zone_named(str(value)) or "UTC"
        zones = _offered() if chosen in _offered() else [chosen, *_offered()]
        rows = ((zone, " selected" * (zone == chosen), zone.replace("_", " ")) for zone in zones)
        return format_html(
            '<select name="{}" translate="no"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<option value="{}"{}>{}</option>', rows),
        )


class ZoneField(forms.CharField):
    widget = ZoneSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        if typed and not environment.zone_named(typed):
            raise forms.ValidationError(_("Pick one from the list."))
        return environment.zone_named(typed)
