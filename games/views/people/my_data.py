"""Taking one's data away: as a download, or for good."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import limits
from games.accounts.models import User
from games.errors import NotAllowed
from games.queries.clubs.pupils import classes_resting_on
from games.queries.people.keeping import looks_after_children
from games.queries.people.my_data import my_data
from games.services.people.accounts import delete_account
from games.views.common import current_user

from .forms import ConfirmedForm, Form
from .pages import form_page, page, posted
from .settings import ask_to_log_in
from .sums import SumForm


@never_cache
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return ask_to_log_in()
    return data_file(request, user, "my-trash-data.json")


def data_file(request: HttpRequest, user: User, name: str) -> HttpResponse:
    limits.DOWNLOADS.spend(request.user.pk)
    return JsonResponse(
        my_data(user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def confirmation(request: HttpRequest, user: User) -> Form:
    """An account gives its password. A guest has none, and does a sum if children are about."""
    if not user.is_guest:
        return ConfirmedForm(user, posted(request))
    return SumForm(request) if looks_after_children(user) else Form(posted(request))


@form_page
def delete(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return ask_to_log_in()
    if user.is_staff:
        # So that the site always keeps an admin.
        raise NotAllowed(_("Staff cannot delete their own account. Ask another admin to do it."))
    form = confirmation(request, user)
    if not form.is_valid():
        children, classes = user.children.order_by("pk"), classes_resting_on(user)
        return page(request, "delete", form=form, children=children, classes=classes)
    delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your name and data are deleted. Thank you for playing!"))
    return redirect("home")
