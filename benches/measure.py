"""Running commands against the clock."""

import hashlib
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ENVIRONMENT = os.environ | {"LC_ALL": "C"}


class Settings(NamedTuple):
    retina: str
    only: str | None
    programs: Path
    megabytes: float
    runs: int


class Result(NamedTuple):
    seconds: float
    tool: str
    digest: str


def once(command: list[str], source: Path) -> Result:
    """The wall time, and a digest of the output without its final line ends."""
    with source.open("rb") as stdin, tempfile.TemporaryFile() as stdout:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=stdout, check=True, env=ENVIRONMENT)
        seconds = time.perf_counter() - start
        stdout.seek(0)
        return Result(seconds, Path(command[0]).name, hashlib.sha256(stdout.read().rstrip(b"\n\0")).hexdigest())


def side_by_side(commands: list[list[str]], source: Path, runs: int) -> list[Result]:
    """The best run of each command. They take turns, so that a busy moment does not fall on one alone."""
    rounds = [[once(command, source) for command in commands] for _ in range(runs)]
    return [min(results) for results in zip(*rounds, strict=True)]


def peak_bytes(command: list[str], source: Path) -> int:
    """The peak resident memory. GNU time asks for it, since a child of this process would inherit our own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        once(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command], source)
        return 1024 * int(report.read())
