"""Refusals. The message is for the person who asked, and nothing has changed."""


class Refused(Exception):
    status = 409


class BadInput(Refused):
    status = 422


class NotAllowed(Refused):
    status = 403


class NoSuchTable(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__("There is no table with that code. Check it, or ask for the link again.")


class TooMany(Refused):
    status = 429


class Unavailable(Refused):
    status = 503
