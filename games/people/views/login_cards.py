"""Where a login card leads. A class or a family answers for its own."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect

from games.people import signals
from games.people.queries.login_cards import holder_of_login_card
from games.people.queries.sessions import CHOSEN_CHILD
from games.site.views.cookies import set_private_cookie
from games.site.views.idempotency import for_whole_device
from games.site.views.shortcuts import Request, current_user, form_page, page, url_with_next

COOKIE = f"{settings.TRASH_COOKIE_PREFIX}card"  # from its scan until the tap
SCAN_LASTS_SECONDS = 3600


@for_whole_device
@form_page
def scan(request: Request, token: str) -> HttpResponse:
    """No page stays at the card's own address, so Back never leads the next person to it."""
    if request.method == "POST" or holder_of_login_card(token) is None:
        return _card_page(request, token)
    response = redirect("scanned-card")
    set_private_cookie(response, COOKIE, token, SCAN_LASTS_SECONDS)
    return response


@for_whole_device
@form_page
def scanned(request: Request) -> HttpResponse:
    if token := request.COOKIES.get(COOKIE):
        return _card_page(request, token)
    return gate_for_family(request) or page(request, "no_card")


def gate_for_family(request: Request) -> HttpResponse | None:
    """No card or door takes a device from a family's child."""
    user = current_user(request)
    if (user and user.guardian_id) or CHOSEN_CHILD in request.session:
        return redirect(url_with_next("gate", request.path))
    return None


def _card_page(request: Request, token: str) -> HttpResponse:
    """Only the POST logs in, so a scanner's or a chat app's preview does nothing."""
    if gate := gate_for_family(request):
        return gate
    if (holder := holder_of_login_card(token)) is None:
        return page(request, "no_card", status=410, is_old=True)
    response: HttpResponse = signals.card_opened.answer(request=request, card=holder, token=token)
    if request.method == "POST" and current_user(request) == holder.user:
        response.delete_cookie(COOKIE)
    return response
