"""A forgotten password."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.errors import TooMany, Unavailable
from games.services.people import password_reset
from games.views.common import network_of

from .entry import enter
from .forms import ForgotForm, ResetForm
from .pages import form_page, next_path, page, posted, url_with_next, with_name


@form_page
def ask(request: HttpRequest) -> HttpResponse:
    if not settings.TRASH_MAIL_CONFIGURED:
        return page(request, "forgot_without_mail")
    form = ForgotForm(posted(request))
    if form.is_valid():
        site = settings.TRASH_PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
        try:
            password_reset.mail_links(form.cleaned_data["email"], site, network_of(request))
        except (TooMany, Unavailable) as error:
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
    password_reset.reset_password(account, form.cleaned_data["password"])
    welcome = _("Your new password is saved. Welcome back, %(name)s!")
    messages.success(request, with_name(welcome, account.username))
    return enter(request, account)
