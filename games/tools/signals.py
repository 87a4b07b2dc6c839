"""How the core hears from features that it cannot import."""

from typing import Any

from django.dispatch import Signal


class Question(Signal):
    """A signal whose receivers answer. One that has nothing to say returns None."""

    def answers(self, **named: Any) -> list[Any]:
        """In the order of INSTALLED_APPS."""
        return [answer for _receiver, answer in self.send(None, **named) if answer is not None]

    def answer(self, **named: Any) -> Any:
        return next(iter(self.answers(**named)), None)
