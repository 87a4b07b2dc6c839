"""Our own templates, styles and scripts, as text. Admin's and other people's are left out."""

import re

from .servers import ROOT

_SCRIPT_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*)(?P=quote)""", re.S
)


def found_in(pattern, find):
    """What `find` gives for each file that matches, as lines that name the file."""
    paths = [path.relative_to(ROOT) for path in sorted(ROOT.glob(pattern))]
    ours = [path for path in paths if not {"admin", "vendor"} & {*path.parts, path.stem}]
    assert ours, pattern
    return [f"{path}: {each}" for path in ours for each in find((ROOT / path).read_text("utf-8"))]


def strings_in(script):
    return [token["text"] for token in _SCRIPT_TOKEN.finditer(script) if token["text"]]
