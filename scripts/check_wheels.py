"""Asks pip whether the pinned packages install with no compiler, on systems that are not here.

    .venv/bin/python scripts/check_wheels.py [SYSTEM...]

It runs none of them. pip's --platform chooses wheels but still reads markers as this machine
would, so the dependencies are followed here, and pip is asked for exactly those.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
EXTRAS = ("cluster", "test")  # what scripts/test installs
# Where one of these has no wheel, its source must build as plain Python.
MAY_BE_BUILT = ("autobahn", "http-ece")


class System(NamedTuple):
    sys_platform: str
    platform_system: str
    platform_machine: str
    tags: tuple[str, ...]


def _manylinux(machine: str) -> tuple[str, ...]:
    return tuple(f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29))


SYSTEMS = {
    "windows": System("win32", "Windows", "AMD64", ("win_amd64",)),
    "macos-15-arm": System("darwin", "Darwin", "arm64", ("macosx_15_0_arm64",)),
    "macos-11-arm": System("darwin", "Darwin", "arm64", ("macosx_11_0_arm64",)),
    "macos-11-intel": System("darwin", "Darwin", "x86_64", ("macosx_11_0_x86_64",)),
    "linux-arm": System("linux", "Linux", "aarch64", _manylinux("aarch64")),
}
_requirements: dict[str, list[str]] = {}  # of each NAME==VERSION, which are the same everywhere


class Problem(Exception):
    pass


def check(system: System, python: str) -> list[str]:
    """The packages that have no wheel, and were built as plain Python."""
    markers = {
        "sys_platform": system.sys_platform,
        "platform_system": system.platform_system,
        "platform_machine": system.platform_machine,
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    target = ["--python-version", python, *(f"--platform={tag}" for tag in system.tags)]
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = {
        canonicalize_name(pin.name): next(iter(pin.specifier)).version
        for pin in _applying([line for line in lines if not line.startswith("#")], markers)
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [line for extra in EXTRAS for line in project["optional-dependencies"][extra]]
    wanted = _applying(project["dependencies"] + extras, markers)
    seen: set[tuple[str, str]] = set()
    built = []
    while wanted:
        new = {(_pinned(each, pins), extra) for each in wanted for extra in ("", *each.extras)}
        new -= seen
        seen |= new
        unread = {release for release, _ in new} - set(_requirements)
        _read(unread, target)
        wanted = [
            requirement
            for release, extra in new
            for requirement in _applying(_requirements[release], markers | {"extra": extra})
        ]
    releases = {release for release, _ in seen}
    _find_wheels([each for each in releases if not _may_be_built(each)], target)
    for release in sorted(filter(_may_be_built, releases)):
        try:
            # An older pip holds a wheel's Requires-Python against this Python, not the target.
            _find_wheels([release], [*target, "--ignore-requires-python"])
        except Problem:
            _build_as_plain_python(release)
            built.append(release)
    return built


def _applying(lines: list[str], markers: dict[str, str]) -> list[Requirement]:
    return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(markers)]


def _pinned(requirement: Requirement, pins: dict[str, str]) -> str:
    name = canonicalize_name(requirement.name)
    if name not in pins or pins[name] not in requirement.specifier:
        raise Problem(f"{requirement} is needed, and constraints.txt has {pins.get(name)}")
    return f"{name}=={pins[name]}"


def _may_be_built(release: str) -> bool:
    return release.partition("==")[0] in MAY_BE_BUILT


def _read(releases: set[str], target: list[str]) -> None:
    for release in filter(_may_be_built, releases):
        _build_as_plain_python(release)
    if others := [each for each in releases if not _may_be_built(each)]:
        _find_wheels(others, target)


def _find_wheels(wanted: list[str], target: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        only_look = ["--dry-run", "--ignore-installed", "--target", folder, "--report", "-"]
        report = _pip("install", *only_look, "--only-binary", ":all:", *target, *wanted)
    for item in json.loads(report)["install"]:
        about = item["metadata"]
        release = f"{canonicalize_name(about['name'])}=={about['version']}"
        _requirements[release] = about.get("requires_dist", [])


@cache
def _build_as_plain_python(release: str) -> None:
    """As scripts/run would, with no compiler to be found."""
    with tempfile.TemporaryDirectory() as folder:
        source = ["--no-binary", release.partition("==")[0], "--ignore-requires-python", release]
        hidden = {"PATH": folder, "CC": "false", "AUTOBAHN_USE_NVX": "0"}
        # "pip wheel" would not find a release that is only for later Pythons than this one.
        _pip("download", "--dest", folder, *source, **hidden)
        (archive,) = Path(folder).iterdir()
        _pip("wheel", "--wheel-dir", folder, "--ignore-requires-python", str(archive), **hidden)
        (wheel,) = Path(folder).glob("*.whl")
        if not wheel.name.endswith("-none-any.whl"):
            raise Problem(f"{wheel.name} is not plain Python")
        _find_wheels([str(wheel)], ["--ignore-requires-python"])


def _pip(command: str, *arguments: str, **environment: str) -> str:
    result = subprocess.run(
        [sys.executable, "-m", "pip", command, "--quiet", "--no-deps", *arguments],
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode:
        raise Problem(result.stderr.strip().rpartition("ERROR: ")[2])
    return result.stdout


def main(names: list[str]) -> int:
    if not set(names) <= set(SYSTEMS):
        sys.exit(f"Name any of these systems, or none for all: {', '.join(SYSTEMS)}")
    has_failed = False
    for name in names or SYSTEMS:
        for python in PYTHONS:
            try:
                built = check(SYSTEMS[name], python)
                verdict = "wheels" + (f", and {' and '.join(built)} from source" if built else "")
            except Problem as problem:
                verdict, has_failed = f"FAILS: {problem}", True
            print(f"{name:15} {python}  {verdict}", flush=True)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
