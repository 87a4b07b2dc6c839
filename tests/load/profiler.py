"""Where a running server's CPU goes, sampled by py-spy.

Only threads that hold the interpreter are sampled, since otherwise a wait for the disk or for a
core looks like work. So the database's and the kernel's time shows only in the totals.
"""

import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from .report import CannotRun
from .servers import Server

SAMPLES_A_SECOND = 250
OURS = ("games/", "trash_site/")


@contextmanager
def profiling(server: Server) -> Iterator[None]:
    """Samples the block, and prints the profile after it. Sampling slows the server."""
    folders = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    if not (program := shutil.which("py-spy", path=folders)):
        raise CannotRun(f"--profile needs py-spy: {sys.executable} -m pip install py-spy")
    samples = server.folder / "samples"
    words = f"record --gil --format raw --nolineno --rate {SAMPLES_A_SECOND}"
    before = psutil.Process(server.process.pid).cpu_times()
    with subprocess.Popen(
        [program, *words.split(), "--pid", str(server.process.pid), "--output", samples],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as spy:
        try:
            yield
            spy.send_signal(signal.SIGINT)
            _, complaint = spy.communicate(timeout=30)
        finally:
            spy.kill()
    if not samples.exists():
        raise CannotRun(f"py-spy took no samples: {complaint.strip()}")
    after = psutil.Process(server.process.pid).cpu_times()
    user, system = after.user - before.user, after.system - before.system
    print(f"  While sampled, the server used {user:.1f} s of user and {system:.1f} s of system CPU")
    print(summary(samples.read_text()), end="\n\n", flush=True)


def summary(folded_stacks: str) -> str:
    """Each line is `function (file);function (file) count`, outermost first."""
    packages, ours, others, innermost = (Counter[str]() for _ in range(4))
    for line in folded_stacks.splitlines():
        stack, _, count = line.rpartition(" ")
        frames = stack.split(";")
        innermost[frames[-1]] += int(count)
        packages["/".join(_file(frames[-1]).split("/")[:-1][:2]) or "other"] += int(count)
        for frame in set(frames):
            (ours if _file(frame).startswith(OURS) else others)[frame] += int(count)
    samples = innermost.total()
    lines = [f"  Profile of {samples:,} samples of running Python code"]
    for title, counts, most in (
        ("Packages, by their own time", packages, 14),
        ("The site's functions, with all that they call", ours, 45),
        ("Other functions, with all that they call", others, 45),
        ("Functions, by their own time", innermost, 25),
    ):
        lines.append(f"\n  {title}")
        lines += [f"  {n / samples:7.1%}  {name}" for name, n in counts.most_common(most)]
    return "\n".join(lines)


def _file(frame: str) -> str:
    return frame.rpartition("(")[2].removesuffix(")")
