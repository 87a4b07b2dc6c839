"""The ASGI application: sockets through Channels, pages through Django, and a few short cuts."""

import os
from typing import Any

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trash_site.settings")
django.setup(set_prefix=False)

from games.live import routing, runtime, worker  # noqa: E402
from games.tools import site_settings  # noqa: E402

from .database import checkpoints  # noqa: E402
from .server import pages, proxies, replies  # noqa: E402

serve_page: replies.Application = pages.Pages()
serve_health = replies.Health()
serve_metrics = None
if settings.TRASH_METRICS_TOKEN:  # otherwise the library is not even loaded
    from .server import metrics

    serve_metrics = metrics.start(settings.TRASH_METRICS_TOKEN)
    serve_page = metrics.timing(serve_page)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Our launcher has done this already; plain `daphne` has no hook for it.
    runtime.start()
    checkpoints.start()
    scope = proxies.as_the_client_sent(scope, settings.TRASH_TRUSTED_PROXIES)
    path = scope["path"] if scope["type"] == "http" else ""
    if path.startswith(settings.STATIC_URL):
        await replies.serve_static(scope, send)
    elif path in replies.HEALTH_PATHS:
        await serve_health(scope, send)
    elif serve_metrics and path in metrics.PATHS:
        await serve_metrics(scope, send)
    else:
        if site_settings.copy is None:  # nobody is let in before it is known who may be
            await worker.chores.run(site_settings.refresh)
        serve: Any = routing.sockets if scope["type"] == "websocket" else serve_page
        await serve(scope, receive, send)
