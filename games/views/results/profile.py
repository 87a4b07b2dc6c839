"""/u/NAME/"""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display import describe
from games.display.rating_chart import rating_chart
from games.queries.results.profile import find_player, history_page, rating_history, totals_of
from games.views.common import Request, current_user


@require_safe
@never_cache
def profile(request: Request, name: str) -> HttpResponse:
    player = find_player(name)
    history = history_page(player, current_user(request), request.GET.get("page", ""))
    games = [(game, describe.title(game)) for game in history]
    context = {"player": player, "history": history, "games": games}
    if request.htmx:
        return render(request, "results/profile/_history.html", context)
    rest = {
        "preview_title": _("%(name)s plays Trash") % {"name": player.username},
        "totals": totals_of(player),
        "chart": rating_chart(rating_history(player)),
    }
    return render(request, "results/profile/page.html", context | rest)
