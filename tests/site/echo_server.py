"""The launcher around an application with no limits of its own: `echo_server PORT`."""

import asyncio
import gc
import json
import sys

import django


def belongs_to_a_socket(thing):
    name = type(thing).__name__
    return name == "BoundedSocket" or (name == "BoundedRequest" and thing.transport is None)


async def application(scope, receive, send):
    message = await receive()
    if scope["type"] == "http":
        while message["more_body"]:
            message = await receive()
        body = json.dumps("x" * (100_000 if scope["path"] == "/large" else 1)).encode()
        if scope["path"] == "/kept":
            body = b"%d" % sum(map(belongs_to_a_socket, gc.get_objects()))
        length = [(b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": length})
        await send({"type": "http.response.body", "body": body})
        return
    await send({"type": "websocket.accept"})
    if scope["path"] == "/busy":
        await asyncio.Event().wait()
    while (message := await receive())["type"] == "websocket.receive":
        text = message["text"] * (2 if scope["path"] == "/twice" else 1)
        await send({"type": "websocket.send", "text": text})


if __name__ == "__main__":
    django.setup()
    from trash_site.server import launcher, protocols

    protocols.REQUEST_SECONDS = 3
    launcher.run_daphne(application, "127.0.0.1", int(sys.argv[1]))
