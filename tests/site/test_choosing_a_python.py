"""Which Python scripts/run makes its environment from. Each here only claims its version."""

import shutil
import subprocess
import sys

import pytest

from tests.support.servers import ROOT

PYTHON = """#!/bin/sh
if [ "$1" = -c ]; then
    code=$2; shift 2
    exec "{real}" -S -c "import sys; sys.version_info = {version}; $code" "$@"
fi
{makes_venvs} || exit 1
rm -rf "$4" && mkdir -p "$4/bin" && cp "$0" "$4/bin/python"
"""


class Machine:
    def __init__(self, folder):
        self.path, self.venv = folder / "bin", folder / "venv"
        self.path.mkdir()
        for tool in ("cat", "cp", "cut", "dirname", "ls", "mkdir", "rm", "sort"):
            (self.path / tool).symlink_to(shutil.which(tool))

    def install(self, name, minor, level="final", makes_venvs="true"):
        version = (3, minor, 0, level)
        text = PYTHON.format(real=sys.executable, version=version, makes_venvs=makes_venvs)
        (self.path / name).write_text(text)
        (self.path / name).chmod(0o755)

    def set_up(self, **variables):
        """The environment's minor version, or the refusal."""
        script = 'set -eu; . "$0"; ensure_venv; minor_version "$venv/bin/python"'
        variables |= {"PATH": self.path, "VENV": self.venv}
        command = ["/bin/sh", "-c", script, ROOT / "scripts/_setup.sh"]
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        return done.stderr if done.returncode else int(done.stdout)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize(
    ("other", "chosen"),
    [
        (("python3.14", 14), 14),
        (("python", 13), 13),
        (("python3.11", 11), 12),
        (("python3.15", 15, "beta"), 12),
        (("python", 16), 12),
        (("python3.14", 14, "final", "false"), 12),
    ],
)
def test_the_newest_that_is_supported_and_works_is_chosen(machine, other, chosen):
    machine.install("python3", 12)
    machine.install(*other)
    assert machine.set_up() == chosen


def test_a_working_environment_is_kept_until_another_version_is_named(machine):
    machine.install("python3", 11)
    assert machine.set_up() == 11
    (installed := machine.venv / "installed-site").touch()
    machine.install("python3.14", 14)
    assert [machine.set_up(), machine.set_up(PYTHON="python3")] == [11, 11]
    assert "is not Python 3.11 or later" in machine.set_up(PYTHON="nothing")
    assert installed.exists()
    assert [machine.set_up(PYTHON="python3.14"), machine.set_up()] == [14, 14]


def test_an_old_python_is_refused(machine):
    machine.install("python3", 10)
    assert "needs Python 3.11 or later" in machine.set_up()


def test_a_folder_that_holds_something_else_is_not_emptied(machine):
    machine.install("python3", 12)
    machine.venv.mkdir()
    (theirs := machine.venv / "notes").touch()
    assert "already holds something else" in machine.set_up()
    assert theirs.exists()
