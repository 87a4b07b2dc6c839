"""The page of prizes, and the tap that uses one."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.throttle import ACCOUNT_CHANGES
from games.site.views.shortcuts import current_user, form_page, own_address

from . import services
from .queries import shelves_of


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "prizes/page.html", {"shelves": shelves_of(current_user(request))})


@form_page
def use(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("prizes:page")
    user = current_user(request)
    if user is None:
        raise services.NotEarned
    ACCOUNT_CHANGES.spend(user.pk)
    services.use(user, request.POST.get("prize", ""))
    return HttpResponseRedirect(own_address(request.POST.get("next", "")) or reverse("prizes:page"))
