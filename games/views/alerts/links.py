"""Where the links in a mail or a notification lead. Opening one changes nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from games.models import Destination
from games.services.alerts import addresses, choices, links
from games.views.once import for_whole_device
from games.views.people.pages import form_page


@for_whole_device
@form_page
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    address = addresses.address_of_link(token)
    if address is None:
        return render(request, "alerts/expired.html", status=410)
    if request.method == "POST":
        addresses.confirm(address)
    context = {
        "address": address.address,
        "is_done": address.is_confirmed or request.method == "POST",
    }
    return render(request, "alerts/confirm.html", context)


# A mail program's or a notification's button has no CSRF token. The link itself is the secret.
@csrf_exempt
@for_whole_device
@form_page
def stop(request: HttpRequest, token: str) -> HttpResponse:
    number = links.destination_id(links.STOP, token)
    if number is None:
        return render(request, "alerts/expired.html", status=410)
    if request.method == "POST":
        choices.stop(number)
    is_done = not Destination.objects.filter(pk=number).exists()
    return render(request, "alerts/stop.html", {"is_done": is_done})
