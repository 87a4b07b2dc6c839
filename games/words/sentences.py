"""Putting sentences together: names, lists and holes."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _


def as_name(name: object) -> SafeString:
    """Kept apart from the text around it, and from a browser's page translator."""
    return format_html('<bdi translate="no">{}</bdi>', name)


def listed(items: Sequence[object]) -> str:
    """
    >>> listed([7]), listed([7, 3, 1])
    ('7', '7, 3 and 1')
    """
    *others, last = map(str, items)
    if not others:
        return last
    # Translators: the end of a list of names or numbers, as in "7, 3 and 1".
    return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last}


def listed_names(names: Sequence[str]) -> SafeString:
    return mark_safe(listed([as_name(name) for name in names]))


def sentence(text: str) -> str:
    """With a capital, for a sentence that may begin with a hole. Spanish opens with ¡ or ¿.

    >>> sentence("the ace fits."), sentence("¡un 7!")
    ('The ace fits.', '¡Un 7!')
    """
    start = 2 if text[:1] in "¡¿" else 1
    return text[:start].upper() + text[start:]


def fill(message: str, **holes: object) -> SafeString:
    """A sentence as HTML. The holes must be safe: numbers, cards, and names from `as_name`."""
    return SafeString(sentence(message % holes))


def joined(sentences: Sequence[str]) -> SafeString:
    return SafeString(" ".join(filter(None, sentences)))
