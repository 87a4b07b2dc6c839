from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.errors import NotAllowed
from games.queries.prizes import earned
from games.services.prizes import wearing
from games.views.common import current_user
from games.views.way_back import own_address


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "prizes/page.html", {"prizes": earned(current_user(request))})


@require_POST
def use(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        raise NotAllowed(_("You have not earned that prize yet."))
    wearing.use_prize(user, request.POST.get("prize", ""))
    return redirect(own_address(request.POST.get("next", "")) or "prizes:page")
