"""Who is playing on this device, and the gate on the way back to the grown-up."""

import secrets
import unicodedata

from django.contrib import auth
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.queries.people.household import NotYourChild, on_this_device
from games.queries.people.sessions import CHOSEN_CHILD, device_owner
from games.views.classes import tablets
from games.views.common import current_user
from games.views.language import switch_language
from games.views.once import for_whole_device

from .pages import form_page, next_path, page, url_with_next

_SALT = "games.gate"


@for_whole_device
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    people = {str(person.pk): person for person in on_this_device(user)} if user else {}
    person = people.get(request.POST.get("person", ""))
    if user is None or person is None:
        raise NotYourChild
    if person == user:
        return HttpResponseRedirect(next_path(request))
    if not person.is_child:
        return redirect(url_with_next("gate", next_path(request)))
    request.session[CHOSEN_CHILD] = person.pk
    switch_language(request, user, person.language or device_owner(user).language)
    return HttpResponseRedirect(next_path(request))


@for_whole_device
@form_page
def gate(request: HttpRequest) -> HttpResponse:
    """It stops a small child's taps, and nobody else. A child's own device is only logged out."""
    child = current_user(request)
    if not (child.is_child if child else tablets.is_vacant(request)):
        return HttpResponseRedirect(next_path(request))
    if request.method == "POST" and _is_right(request):
        if child and child.is_on_guardians_device:
            del request.session[CHOSEN_CHILD]
            switch_language(request, child, device_owner(child).language)
        else:
            auth.logout(request)
        return tablets.forget(request, HttpResponseRedirect(next_path(request)))
    one, other = 12 + secrets.randbelow(8), 3 + secrets.randbelow(7)
    problem = _("Not quite. Here is another.") if request.method == "POST" else ""
    question = signed_question(one, other)
    return page(request, "gate", one=one, other=other, question=question, problem=problem)


def signed_question(one: int, other: int) -> str:
    return signing.dumps([one, other], salt=_SALT)


def _is_right(request: HttpRequest) -> bool:
    try:
        one, other = signing.loads(request.POST.get("question", ""), salt=_SALT)
    except (signing.BadSignature, UnicodeError):
        return False
    answer = request.POST.get("answer", "").strip()
    return "".join(str(unicodedata.digit(sign, -1)) for sign in answer) == str(one * other)
