"""A forgotten password."""

from datetime import timedelta

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.people.forms import ForgotForm, ResetForm
from games.people.services import password_reset
from games.people.services.password_reset import reset_notice
from games.site.routes import sends_mail
from games.site.views.shortcuts import (
    Handler,
    current_user,
    form_page,
    network_of,
    next_path,
    origin_for_mail,
    page,
    posted,
    url_with_next,
    with_name,
)
from games.tools import site_settings
from games.tools.errors import Refused

from .accounts import enter

NEWS_FOR = timedelta(days=30)
_TOLD_OF = "games.told_of_reset"  # in the session


@sends_mail
@form_page
def ask(request: HttpRequest) -> HttpResponse:
    if not site_settings.sends_mail():
        return page(request, "forgot_without_mail")
    form = ForgotForm(posted(request))
    if form.is_valid():
        site = origin_for_mail(request)
        try:
            password_reset.mail_links(form.cleaned_data["email"], site, network_of(request))
        except Refused as error:
            form.add_error(None, str(error))
            return page(request, "forgot", status=error.status, form=form)
        return HttpResponseRedirect(url_with_next("reset-sent", next_path(request)))
    return page(request, "forgot", form=form)


@require_safe
def sent(request: HttpRequest) -> HttpResponse:
    return page(request, "reset_sent", hours=settings.PASSWORD_RESET_TIMEOUT // 3600)


@form_page
def choose(request: HttpRequest, user_id: str, token: str) -> HttpResponse:
    """Only the POST uses the link up, so a mail program's preview does no harm."""
    account = password_reset.user_of_link(int(user_id), token)
    if account is None:
        return page(request, "reset_expired", status=410)
    form = ResetForm(account, posted(request))
    if not form.is_valid():
        return page(request, "reset", form=form, account=account)
    password_reset.reset_password(account, token, form.cleaned_data["password"])
    welcome = _("Your new password is saved. Welcome back, %(name)s!")
    messages.success(request, with_name(welcome, account.username))
    response = enter(request, account)
    request.session[_TOLD_OF] = str(account.reset_at)
    return response


def tell_of_reset_links(get_response: Handler) -> Handler:
    """Middleware. Each session is told once, so a link's holder cannot hide it from the rest."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user_id = request.session.get(auth.SESSION_KEY)  # a changed password empties it
        user = current_user(request)
        if user_id and auth.SESSION_KEY not in request.session:
            _say_why_logged_out(request, user_id)
        elif user and request.method == "GET" and "HX-Request" not in request.headers:
            _tell_once(request, user)
        return get_response(request)

    return middleware


def _tell_once(request: HttpRequest, user: User) -> None:
    if _is_news(user) and request.session.get(_TOLD_OF) != str(user.reset_at):
        request.session[_TOLD_OF] = str(user.reset_at)
        messages.warning(request, reset_notice(user))


def _say_why_logged_out(request: HttpRequest, user_id: str) -> None:
    """It waits for the next page, if this request is a poll or a move."""
    owner = User.objects.filter(pk=user_id, is_guest=False).first()
    if owner and owner.reset_used_at and _is_news(owner):
        messages.warning(request, reset_notice(owner))
    elif owner:
        reason = _("You have been logged out here, perhaps because your password was changed.")
        messages.info(request, reason)


def _is_news(user: User) -> bool:
    """It is recent, or they have not logged in since."""
    lately = timezone.now() - NEWS_FOR
    return user.reset_at is not None and user.reset_at > min(lately, user.last_login or lately)
