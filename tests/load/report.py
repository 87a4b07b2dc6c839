"""The rows that parts give, and how they are printed."""

import math
import os
import platform
import sqlite3
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import psutil

PACKAGES = ("Django", "channels", "daphne", "Twisted", "channels-redis", "psycopg")


class CannotRun(Exception):
    """A part has no figures to give, for the reason in the message."""


class Row(NamedTuple):
    label: str
    value: float
    unit: str = ""
    most: float | None = None
    is_fault: bool = False  # passing `most` is a bug, and not a matter of speed

    @property
    def is_met(self) -> bool:
        return self.most is None or self.value <= self.most

    def __str__(self) -> str:
        is_whole = isinstance(self.value, int) or self.value >= 100
        line = f"  {self.label:58}{self.value:>10,.{0 if is_whole else 2}f} {self.unit:8}"
        if self.most is not None:
            verdict = "met" if self.is_met else "FAILED" if self.is_fault else "MISSED"
            line += f"{f'at most {self.most:g}':14}{verdict}"
        return line.rstrip()


def ratio(cost: float, base: float) -> float:
    """A very short run may use less CPU than the system can count."""
    return cost / base if base else math.nan


def machine() -> str:
    versions = [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}"]
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions.append(f"{name} {metadata.version(name)}")
    return (
        f"{_processor()}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GB, "
        f"{platform.system()} {platform.release()}; {psutil.cpu_percent(0.5):.0f}% busy before "
        f"the run\n{', '.join(versions)}"
    )


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
