"""The suites that time the same job done by another tool. A ratio above 1 means that we are faster."""

import os
import shlex
import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inputs import generated
from measure import Settings, side_by_side

# name: (input, Retina program, peers)
TEXT: dict[str, tuple[str, str, list[str]]] = {
    "literal": ("log", "ERROR\nFAIL", ["sd ERROR FAIL", "sed s/ERROR/FAIL/g", "perl -0777pe s/ERROR/FAIL/g"]),
    "dates": (
        "log",
        "(\\d{4})-(\\d\\d)-(\\d\\d)\n$3/$2/$1",
        [r"sd '(\d{4})-(\d\d)-(\d\d)' '$3/$2/$1'", r"perl -0777pe 's,(\d{4})-(\d\d)-(\d\d),$3/$2/$1,g'"],
    ),
    "grep": ("log", r"G`status=5\d\d", [r"rg 'status=5\d\d'", r"grep -P 'status=5\d\d'"]),
    "addresses": (
        "log",
        r"L`\b\d+\.\d+\.\d+\.\d+\b",
        [r"rg -o '\b\d+\.\d+\.\d+\.\d+\b'", r"grep -oP '\b\d+\.\d+\.\d+\.\d+\b'"],
    ),
    "thousands": (
        "log",
        "(?<=bytes=\\d+)(?=(\\d{3})+\\b)\n,",
        [r"perl -0777pe 's/bytes=\K\d+/$& =~ s#(?<=\d)(?=(\d{3})+$)#,#gr/ge'"],
    ),
    "sort": ("log", "O`", ["sort"]),
    "fields": (
        "log",
        "%(`^(\\S+) \\S+ (\\w+) .*user=(\\w+).*\n$3 $2 $1\nT`L`l\n-\n",
        [
            r"perl -pe 's/^(\S+) \S+ (\w+) .*user=(\w+).*/$3 $2 $1/; tr/A-Z/a-z/; s/-//g'",
            r"sed -E 's/^(\S+) \S+ (\w+) .*user=(\w+).*/\L\3 \2 \1/; s/-//g'",
        ],
    ),
    "words": ("prose", r"\w+", [r"rg --count-matches '\w+'", r"rg -P --count-matches '\w+'"]),
    "doubled": ("prose", r"\b(\w+) \1\b", [r"rg -P --count-matches '\b(\w+) \1\b'"]),
    "unique": ("prose", r"D`\w+", [r"perl -0777pe 's/\w+/$s{$&}++ ? q() : $&/ge'"]),
    "rot13": ("prose", "T`l`n-za-m", ["tr a-z n-za-m"]),
    "accents": (
        "accented",
        "\\b(\\w+) и (\\w+)\n$2 и $1",
        [r"sd '\b(\w+) и (\w+)' '$2 и $1'", r"perl -CSD -Mutf8 -0777pe 's/\b(\w+) и (\w+)/$2 и $1/g'"],
    ),
}


# name: (input, pattern, the same for PCRE2 if it differs). Both count the matches, on one thread.
ENGINE: dict[str, tuple[str, str, str | None]] = {
    "doubled-word": ("prose", r"\b(\w+) \1\b", None),
    "repeated-pair": ("prose", r"(\w\w).*\1", None),
    "palindrome": ("prose", r"(\w)(\w)\w?\2\1", None),
    "unary-primes": ("unary", r"(?m)^(?!(__+)\1+$)__", None),
    "unary-composites": ("unary", r"(?m)^(__+?)\1+$", None),
    "grid-column": ("grid", r"(?s)X(?=.{140}M.{140}A.{140}S)", None),
    "grid-cross": ("grid", r"(?s)(?<=M.S.{139})A(?=.{139}M.S)", None),
    "policy-captures": ("policies", r"(?m)^(\d+)-(\d+) (\w): (?:\w*?\3){3}", None),
    "log-captures": ("log", r"(?m)^(\d+)-(\d+)-(\d+) .*user=(\w+) .*=\3", None),
    "balanced": ("brackets", r"\((?>[^()\n]|(\()|(?<-1>\)))*(?(1)(?!))\)", r"(\((?:[^()\n]|(?1))*+\))"),
}


class Workload(NamedTuple):
    name: str
    source: Path
    arguments: list[str]
    peers: list[list[str]]


def original() -> list[str]:
    return shlex.split(os.environ.get("RETINA_ORIGINAL", "")) or sys.exit("RETINA_ORIGINAL is not set")


def programs(settings: Settings) -> Iterator[Workload]:
    for program in sorted(settings.programs.glob("*.ret")):
        yield Workload(program.stem, program.with_suffix(".in"), [str(program)], [[*original(), str(program)]])


def text(settings: Settings) -> Iterator[Workload]:
    for name, (kind, source, peers) in TEXT.items():
        commands = [shlex.split(peer) for peer in peers]
        yield Workload(name, generated(kind, settings.megabytes), as_lines(source), commands)


def engine(settings: Settings) -> Iterator[Workload]:
    for name, (kind, pattern, theirs) in ENGINE.items():
        whole_file = ["--null-data"] if kind == "grid" else []
        pcre2 = ["rg", "-P", "--no-unicode", "--count-matches", *whole_file, theirs or pattern]
        yield Workload(name, generated(kind, settings.megabytes / 4), ["--threads=1", "-e", f"C`{pattern}"], [pcre2])


def native(settings: Settings) -> Iterator[Workload]:
    for workload in engine(settings):
        yield workload._replace(peers=[[settings.retina, "--no-jit", *workload.arguments]])


def as_lines(program: str) -> list[str]:
    return [word for line in program.split("\n") for word in ("-e", line)]


def compare(workloads: Iterator[Workload], settings: Settings) -> None:
    ratios = []
    for name, source, arguments, peers in workloads:
        if settings.only not in (None, name):
            continue
        if missing := [peer[0] for peer in peers if not shutil.which(peer[0])]:
            sys.exit(f"install {', '.join(missing)} first")
        ours, *theirs = side_by_side([[settings.retina, *arguments], *peers], source, settings.runs)
        if differing := [result.tool for result in theirs if result.digest != ours.digest]:
            sys.exit(f"{name}: output differs from {', '.join(differing)}")
        best = min(theirs)
        ratios.append(best.seconds / ours.seconds)
        times = f"{ours.seconds * 1e3:9.1f} ms   {best.tool:10} {best.seconds * 1e3:9.1f} ms"
        print(f"{name:22} {times}   ratio {ratios[-1]:.4g}", flush=True)
    print(f"geomean {statistics.geometric_mean(ratios):.4g} worst {min(ratios):.4g}")
