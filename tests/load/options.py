"""The sizes of a run. The defaults give the documented figures."""

from dataclasses import dataclass, field
from typing import Any


def _size(default: int, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Options:
    games: int = _size(40, "whole games behind a figure of cpu, cluster or sockets")
    sockets: int = _size(2000, "sockets in sockets, memory and storm; a tenth as many elsewhere")
    seconds: int = _size(600, "length of the memory run")
    matches: int = _size(3, "six-seat matches in late")
    watchers: int = _size(200, "watchers at a table")
    lobbies: int = _size(500, "open lobbies in lobbies")
    idle: int = _size(30, "seconds that they lie idle")
    history: int = _size(5000, "finished games of the busiest person in pages and neighbours")
    results: int = _size(100_000, "results on the site in neighbours")
    spell: int = _size(5, "seconds of scrubbing, and of downloading, in neighbours")
    accounts: int = _size(5000, "accounts of the larger site in pages, with ten results each")
    tables: int = _size(20, "tables at once in a fault run")
    kills: int = _size(20, "kills of a server in a fault run")
    cuts: int = _size(10, "kills of each command in upkeep-faults")
    stored: int = _size(50_000, "results on the site that it backs up and restores")
    classes: int = _size(10, "classes in classes")
    pupils: int = _size(30, "pupils in each class, and sign-ups in neighbours")
    arrival: int = _size(30, "seconds over which pupils scan the code")
    lesson: int = _size(30, "seconds that they then play")
    rounds: int = _size(3, "rounds in peer, whose medians are given")
    load: int = _size(8, "seconds of each load in peer")
    python: list[str] | None = None
    profile: bool = False
    only: str = ""
    keep: str = ""

    @property
    def many_tables(self) -> int:
        return max(1, self.sockets // 2)

    @property
    def few_tables(self) -> int:
        return max(1, self.sockets // 20)

    @property
    def warm_up_games(self) -> int:
        """Played before any timing, to fill the server's caches."""
        return max(1, self.games // 2)
