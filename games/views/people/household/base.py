"""What the pages about one child share."""

from collections.abc import Callable

from django.http import HttpResponse

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.queries.people.household import NotYourChild, child_of
from games.views.common import Request, current_user
from games.views.people.pages import form_page


def about_child(view: Callable[[Request, User, User], HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the guardian and the child. Nobody else can tell a child from no child."""

    def checked(request: Request, child_id: int) -> HttpResponse:
        guardian = current_user(request)
        if guardian is None:
            raise NotYourChild
        child = child_of(guardian, child_id)
        if request.method == "POST":
            ACCOUNT_CHANGES.spend(guardian.pk)
        return view(request, guardian, child)

    return form_page(checked)
