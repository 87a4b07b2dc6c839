"""The offer to keep what a guest had, for the frames of the site and of admin."""

from django import template
from django.utils.translation import ngettext

from games.people.queries.guest_merge import Belongings, Offer
from games.people.services.password_reset import reset_notice
from games.people.views.guest_merge import current_offer
from games.words.sentences import listed

register = template.Library()


@register.simple_tag(takes_context=True)
def keep_offer(context: template.Context) -> Offer | None:
    request = context.get("request")
    if request is None or not hasattr(request, "user"):  # an early error's page has none
        return None
    is_on_its_page = request.resolver_match and request.resolver_match.view_name == "keep"
    return None if is_on_its_page else current_offer(request)


@register.filter
def in_figures(has: Belongings) -> str:
    """Such as "3 wins, 2 children and 1 club". With no win, it counts the games."""
    children, clubs = len(has.children), len(has.clubs)
    games = 0 if has.wins else has.games
    parts = (
        (has.wins, ngettext("%(count)s win", "%(count)s wins", has.wins)),
        (games, ngettext("%(count)s game", "%(count)s games", games)),
        (children, ngettext("%(count)s child", "%(count)s children", children)),
        (clubs, ngettext("%(count)s club", "%(count)s clubs", clubs)),
        (has.blocks, ngettext("%(count)s block", "%(count)s blocks", has.blocks)),
    )
    figures = [words % {"count": count} for count, words in parts if count]
    return listed([*figures, *has.others])


register.filter(reset_notice)
