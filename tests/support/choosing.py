"""Which tests run, in what order, and on how many workers."""

import os
from contextlib import suppress

import pytest

# These start other processes, work on files, or walk every route.
SLOW_FOLDERS = {"browser", "load", "stored"}
SLOW_FIXTURES = {"transactional_db", "tmp_path_factory", "postgresql", "redis_server", "world"}
QUICK_TESTS_A_FILE = 4


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help=f"run {QUICK_TESTS_A_FILE} tests of each file, and none that is slow by nature",
    )
    parser.addoption(
        "--stores",
        action="store_true",
        help="run only the tests that use the database which DATABASE_URL names",
    )


def pytest_configure():
    """With more processes than cores, fewer switches save a tenth. Children inherit this."""
    if "PYTEST_XDIST_WORKER" in os.environ and hasattr(os, "SCHED_BATCH"):
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a browser or a server."""
    return (os.cpu_count() or 1) + 2


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    kept = list(items)
    if config.getoption("stores"):
        kept = list(filter(uses_database, kept))
    if config.getoption("quick"):
        kept = list(quick(kept))
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    # Workers take whole files, in this order. The quick ones come last, so none is left idle.
    slow = {item.path for item in kept if is_slow(item)}
    items[:] = sorted(kept, key=lambda item: (item.path not in slow, item.path))


def uses_database(item):
    return "django_db_setup" in item.fixturenames or bool(item.get_closest_marker("django_db"))


def is_slow(item):
    marker = item.get_closest_marker("django_db")
    return bool(
        item.path.parent.name in SLOW_FOLDERS
        or SLOW_FIXTURES.intersection(item.fixturenames)
        or (marker and marker.kwargs.get("transaction"))
        or item.get_closest_marker("hypothesis")
    )


def quick(items):
    """The first case of each file's first tests."""
    chosen = {}
    for item in items:
        names = chosen.setdefault(item.path, set())
        if len(names) < QUICK_TESTS_A_FILE and item.originalname not in names and not is_slow(item):
            names.add(item.originalname)
            yield item
