"""The ASGI application: sockets through Channels, pages through Django, and two short cuts."""

import os

import django
from django.conf import settings

from .errors import SetupError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trash_site.settings")
if settings.DATA_DIR_PROBLEM:
    raise SetupError(settings.DATA_DIR_PROBLEM)
django.setup(set_prefix=False)


from .server import pages, proxies, static  # noqa: E402
from .server.replies import Receive, Scope, Send  # noqa: E402

serve_page = pages.Pages()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    scope = proxies.as_the_client_sent(scope, settings.TRASH_TRUSTED_PROXIES)
    if scope.get("path", "").startswith(settings.STATIC_URL):
        await static.serve_static(scope, send)
    else:
        await serve_page(scope, receive, send)
