"""Which page of this site to lead someone back to."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import is_valid_path, reverse
from django.utils.http import url_has_allowed_host_and_scheme

LONGEST_ADDRESS = 2000


def origin_of(request: HttpRequest) -> str:
    """Unchecked, because the page that refuses an unknown host needs it too."""
    host = request.headers.get("Host") or request.META.get("SERVER_NAME", "")
    return f"{request.scheme}://{host}"


def own_address(address: str) -> str:
    """The address if it is a path on this site, or else nothing."""
    is_ours = (
        address.startswith("/")
        and address.isprintable()
        and len(address) <= LONGEST_ADDRESS
        and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    )
    return address if is_ours else ""


def page_above(path: str) -> str:
    """The page that a form's address belongs to, if it has one."""
    route = is_valid_path(path)
    if not route:
        return ""
    if "table" in route.namespaces:
        return reverse("table:page", args=[route.kwargs["code"]])
    if "club_id" in route.kwargs:
        return reverse("club", args=[route.kwargs["club_id"]])
    if "child_id" in route.kwargs:
        return reverse("child", args=[route.kwargs["child_id"]])
    if route.url_name == "club-create":
        return reverse("clubs")
    return reverse("settings") if path.startswith(reverse("settings")) else ""


def this_page(request: HttpRequest) -> str:
    """Where to see this page again. The answer to a POST leads to the page that had the form."""
    if request.method in ("GET", "HEAD"):
        return request.get_full_path()
    came_from = own_address(request.headers.get("Referer", "").removeprefix(origin_of(request)))
    return (
        page_above(request.path)
        or page_above(urlsplit(came_from).path)
        or came_from
        or reverse("home")
    )
