"""Refusals. The message is for the person who asked, and nothing has changed."""

from django.utils.translation import gettext as _


class Refused(Exception):
    status = 409


class BadInput(Refused):
    status = 422


class NotAllowed(Refused):
    status = 403


class KeptOut(NotAllowed):
    """From a table. A page that still shows it must stop."""


class NotForChildren(KeptOut):
    def __init__(self) -> None:
        super().__init__(
            _("Children play only casual games, at tables that have never been public.")
        )


class MembersOnly(NotAllowed):
    def __init__(self) -> None:
        super().__init__(
            _("A club’s tables are for its members, and its pupils play with nobody else.")
        )


class NotKnown(KeptOut):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This table is only for people whom its families know. "
                "Log in, or ask whoever sent the link to let new people in."
            )
        )


class NeedsApproval(KeptOut):
    def __init__(self, code: str) -> None:
        super().__init__(_("There is someone new at this table. Ask your grown-up first."))
        self.code = code


class NoSuchTable(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            _(
                "There is no table with that code. It has gone, or the code is wrong: "
                "check it, or ask for the link again."
            )
        )


class TooMany(Refused):
    status = 429


class Unavailable(Refused):
    status = 503


class Damaged(Refused):
    """What is stored for one game cannot be read. Every other game goes on."""

    def __init__(self) -> None:
        super().__init__(_("This game is damaged, so it cannot go on. Ask whoever runs this site."))


class Gone(Refused):
    """Something was deleted, or someone banned, while the request was on its way."""

    def __init__(self) -> None:
        super().__init__(_("That account or table has only just gone, so nothing was changed."))
