"""The examples in docstrings and in the docs really run."""

import doctest
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from games import rules
from tests.rules.support import load_records

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs/reference"
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in ROOT.glob("games/**/*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_docstrings(module):
    result = doctest.testmod(import_module(module))
    assert result.attempted > 0
    assert result.failed == 0


def code_block(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL).group(1)


def test_the_api_example():
    example = doctest.DocTestParser().get_doctest(code_block("rules.md", "pycon"), {}, "", "", 0)
    result = doctest.DocTestRunner().run(example)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_record_holds():
    assert rules.check_record(json.loads(code_block("records.md", "json"))).view.winner == 0


def kinds_of_deck():
    records = load_records("legal")
    return list({rules.Record.from_json(data).options.deck(): data for data in records}.values())


@pytest.mark.parametrize("data", kinds_of_deck())
def test_the_snippet_checks_a_deal_without_this_project(data, tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(data))
    command = [sys.executable, "-I", "-S", "-c", code_block("records.md", "python")]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    deal = rules.new_game(*rules.Record.from_json(data)[:3])
    assert output.stdout.splitlines() == [
        f"hash: {rules.seed_hash(data['seed'])}",
        *(f"seat {seat}: {' '.join(row)}" for seat, row in enumerate(deal.face_down)),
        f"then: {' '.join(deal.view.discard + deal.stock)}",
    ]
