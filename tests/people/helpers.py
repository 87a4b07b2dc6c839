from django.contrib.auth import SESSION_KEY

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
