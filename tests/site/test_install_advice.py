"""What scripts/run says when pip fails, given what the real pip says."""

import os
import subprocess
import sys

from tests.support.ports import free_port
from tests.support.servers import ROOT

NEEDS_A_COMPILER = "def build_wheel(*_, **__):\n    raise SystemExit('cc: not found')\n"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


def advice_after(*arguments):
    pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "install"]
    pip += ["--quiet", "--dry-run", "--retries", "0", *arguments]
    no_settings = os.environ | {"PIP_CONFIG_FILE": os.devnull}
    failure = subprocess.run(pip, env=no_settings, capture_output=True, text=True)
    assert failure.returncode
    script = ["sh", "-c", '. "$0"; install_advice "$1"', ROOT / "scripts/_setup.sh", failure.stderr]
    return subprocess.run(script, capture_output=True, text=True, check=True).stdout


def test_an_index_that_is_out_of_reach_is_the_network():
    nobody = f"http://127.0.0.1:{free_port()}/"
    options = ["--index-url", nobody, "--ignore-installed", "--no-deps"]
    assert "Check the network" in advice_after(*options, "segno")


def test_a_build_that_fails_is_not(tmp_path):
    (tmp_path / "backend.py").write_text(NEEDS_A_COMPILER)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    advice = advice_after("--no-index", "--no-build-isolation", tmp_path)
    assert "compiler" in advice
    assert "network" not in advice
