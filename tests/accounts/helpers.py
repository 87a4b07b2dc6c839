from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.contrib.auth import SESSION_KEY
from django.db import connection

from games.errors import Refused
from tests.support.factories import PASSWORD

NEW_PASSWORD = "purple otter socks"


def sign_up(client, name="Ada", password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password": password, **more})


def log_in(client, name, password=PASSWORD, address="127.0.0.1", **more):
    data = {"username": name, "password": password, **more}
    return client.post("/accounts/login/", data, REMOTE_ADDR=address)


def logged_in_id(client):
    user_id = client.session.get(SESSION_KEY)
    return user_id and int(user_id)


def race(*calls):
    """Start the calls together on real threads. Gives each one's result or refusal."""
    gate = Barrier(len(calls))

    def run(call):
        gate.wait()
        try:
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
