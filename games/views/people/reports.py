"""Reporting a name to the admins."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.queries.people.names import account_named
from games.services.people.moderation import report_name
from games.views.common import current_user, network_of

from .forms import ReportForm
from .pages import form_page, next_path, page, posted


@form_page
def report(request: HttpRequest, name: str) -> HttpResponse:
    account = account_named(name)
    if account is None or not account.is_active:
        raise Http404
    back = next_path(request)
    if back == reverse("home"):
        back = reverse("profile", args=[account.username])
    form = ReportForm(posted(request))
    if not form.is_valid():
        return page(request, "report", form=form, account=account, next=back)
    report_name(account, form.cleaned_data["reason"], current_user(request), network_of(request))
    messages.success(request, _("Thank you. An admin will look at that name."))
    return HttpResponseRedirect(back)
