"""The suites of jobs that a naive method makes quadratic or worse. Each is timed at two sizes, a factor of ten apart."""

import os
import random
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from inputs import prose
from measure import Settings, side_by_side
from peers import as_lines, original


class Job(NamedTuple):
    program: str
    make: Callable[[int], str]
    size: int
    # A command that does the same, or "original". It runs at the smaller size.
    peer: str | None = None


def words(size: int) -> str:
    sentences = prose(random.Random(1))
    return "\n".join(next(sentences) for _ in range(size // 55))


def dictionary() -> str:
    rng = random.Random(2)
    return "|".join("".join(rng.choices("etaoinshrdlucmfwyp", k=rng.randint(4, 9))) for _ in range(1000))


def perl_count(pattern: str) -> str:
    return shlex.join(["perl", "-0777ne", f"$n = () = /{pattern}/g; print $n"])


SEARCHES: dict[str, Job] = {
    "1,000 words": Job(dictionary(), words, 1_700_000, perl_count(dictionary())),
    "far digit": Job("[aeiou].{20}[0-9]", words, 1_700_000, perl_count("[aeiou].{20}[0-9]")),
    "overlapping classes": Job(r"^(\d|\w|%20)+$", lambda size: "1" * size + ".", 40, "original"),
    "absent literal": Job(
        "is`(?!.*FROM)ORDER BY", lambda size: words(size).replace("from", "form"), 320_000, "original"
    ),
    "trim": Job(r"^\s+|\s+$", lambda size: "a" + " " * size + "a", 200_000),
    "(a|aa|b)*": Job("^(?:a|aa|b)*c", lambda size: "a" * size, 100_000),
    "(a+)+": Job("^(a+)+$", lambda size: "a" * size + "!", 100_000),
    r"(\w+\s?)*": Job(r"^(\w+\s?)*$", lambda size: "word " * (size // 5) + "!", 100_000),
    ".*.*=.*": Job(".*.*=.*", lambda size: "x" * size, 100_000),
    "(?=.*Q)": Job("C`a(?=.*Q)", lambda size: "a" * size, 100_000),
    "(?<=Q.*)": Job("C`(?<=Q.*)a", lambda size: "a" * size, 100_000),
    "(?<=^.*)": Job("C`(?<=^.*)a", lambda size: "a" * size, 100_000),
    "outside quotes": Job('C`,(?=(?:[^"]*"[^"]*")*[^"]*$)', lambda size: '",",' * (size // 4), 100_000),
    "overlapping": Job(r"vC`\w+", lambda size: "a" * size, 100_000),
}

LOOPS: dict[str, Job] = {
    "tape walk": Job("{`>1\n0>\n>0\n1>", lambda size: ">" + "".join(random.Random(1).choices("01", k=size)), 100_000),
    "one edit a round": Job("+1`a(\\w)\n$1A", words, 100_000),
    "deep brackets": Job("+`\\(\\)\n", lambda size: "(" * (size // 2) + ")" * (size // 2), 100_000),
    "right to left": Job("+r`a>\n>a", lambda size: "a" * size + ">", 100_000),
    "last match": Job("+-1`a\nb", lambda size: "a" * size, 100_000),
    "two patterns": Job("+#-2`>a\nb>\n>c\nd>", lambda size: ">" + "a" * size, 100_000),
    "idle line stage": Job("{`>a\nb>\n}A`Q", lambda size: ">" + "a" * size, 100_000),
    "a line a round": Job("{0`a\nb\n}A`b", lambda size: "xxax\n" * (size // 5), 100_000),
    "unary count": Job(".+\n*\nC`_", str, 100_000_000, "sh -c 'head -c 100000000 /dev/zero | tr \"\\0\" _ | wc -c'"),
}


def measure(jobs: dict[str, Job], settings: Settings) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, program = Path(scratch, "input"), Path(scratch, "program.ret")
        for name, job in jobs.items():
            if settings.only not in (None, name):
                continue
            program.write_text(job.program)
            command = [settings.retina, "--threads=1", *as_lines(job.program)]
            peer = [*original(), os.fspath(program)] if job.peer == "original" else shlex.split(job.peer or "")
            source.write_text(job.make(job.size))
            ours, *theirs = side_by_side([command, peer] if peer else [command], source, settings.runs)
            if any(result.digest != ours.digest for result in theirs):
                sys.exit(f"{name}: the outputs differ")
            source.write_text(job.make(10 * job.size))
            growth = side_by_side([command], source, settings.runs)[0].seconds / ours.seconds
            beside = "".join(
                f"   peer {r.seconds * 1e3:7.1f} ms   ratio {r.seconds / ours.seconds:.3g}" for r in theirs
            )
            print(
                f"{name:22} {ours.seconds * 1e3:7.1f} ms   x{growth:4.1f} for ten times the input{beside}", flush=True
            )


def searches(settings: Settings) -> None:
    measure(SEARCHES, settings)


def loops(settings: Settings) -> None:
    measure(LOOPS, settings)
