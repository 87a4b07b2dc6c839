"""Refusals. Each message is written for a player to read."""


class RulesError(ValueError):
    """Something that the rules of Trash do not allow."""


class InvalidOptions(RulesError):
    """No game can be dealt with these options, this seed or this first seat."""


class IllegalMove(RulesError):
    """The move cannot be made in this position."""


class RecordError(RulesError):
    """A game record cannot be read, or does not replay to what it claims."""
