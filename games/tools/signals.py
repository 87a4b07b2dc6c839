"""Two more uses of Django's signals: asking features, and telling screens."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal


class Question(Signal):
    """A signal whose receivers answer. One that has nothing to say returns None."""

    def answers(self, **named: Any) -> list[Any]:
        """In the order of INSTALLED_APPS."""
        return [answer for _receiver, answer in self.send(None, **named) if answer is not None]

    def answer(self, **named: Any) -> Any:
        return next(iter(self.answers(**named)), None)


def announce(event: Signal, **news: object) -> None:
    """Sends it once the transaction has been committed."""
    transaction.on_commit(lambda: event.send(None, **news), robust=True)
