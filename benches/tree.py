#!/usr/bin/env python3
"""Time `retina -r -i` beside `rg -l | xargs sd` on a tree of source files, checking that the trees end up alike.

One file in a hundred changes. Times are the best wall time of the runs, with the tree in the page cache.
"""

import argparse
import hashlib
import os
import random
import shlex
import sys
import tempfile
from pathlib import Path

from inputs import prose
from measure import once

# name: (pattern, replacement). Both are the same in Retina and in sd.
JOBS: dict[str, tuple[str, str]] = {
    "literal": ("old_name", "new_name"),
    "regex": (r"\bold_(\w+)\(", "new_${1}("),
}


def plant(root: Path, count: int) -> dict[Path, str]:
    """Writes files of some 6 KB on average, twenty to a folder, and gives those that are to change."""
    rng = random.Random(1)
    sentences = prose(rng)
    lines = [f"    let {line.split()[0].lower()} = call({line[:40]!r});\n" for line, _ in zip(sentences, range(20_000))]
    changing = {}
    for index in range(count):
        path = root / f"crate{index // 500}" / f"module{index // 20 % 25}" / f"file{index}.rs"
        path.parent.mkdir(parents=True, exist_ok=True)
        body = rng.choices(lines, k=1 + int(rng.lognormvariate(4.2, 1.0)))
        if index % 100 == 37:
            body.insert(rng.randrange(len(body)), "    old_name(1);\n")
            changing[path] = "".join(body)
        path.write_text("".join(body))
    return changing


def digest(root: Path) -> str:
    whole = hashlib.sha256()
    for path in sorted(root.rglob("*")):
        whole.update(bytes(path) + (path.read_bytes() if path.is_file() else b""))
    return whole.hexdigest()


def edit(script: str, changing: dict[Path, str]) -> float:
    """Puts the old texts back and onto the disk, so that no run pays for the writes of another, and times a script."""
    for path, text in changing.items():
        path.write_text(text)
    os.sync()
    return once(["sh", "-c", script], Path(os.devnull)).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("retina")
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=10)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        changing = plant(root, args.files)
        before = digest(root)
        for name, (pattern, replacement) in JOBS.items():
            scripts = [
                shlex.join([args.retina, "-q", "-r", "-i", "-e", pattern, "-e", replacement, scratch]),
                f"{shlex.join(['rg', '-l', pattern, scratch])} | {shlex.join(['xargs', 'sd', pattern, replacement])}",
            ]
            results = set()
            for script in scripts:
                edit(script, changing)
                results.add(digest(root))
            if len(results) != 1 or before in results:
                sys.exit(f"{name}: the trees differ, or nothing changed")
            rounds = [[edit(script, changing) for script in scripts] for _ in range(args.runs)]
            ours, theirs = (min(times) for times in zip(*rounds, strict=True))
            print(f"{name:8} retina {ours * 1e3:7.1f} ms   rg | xargs sd {theirs * 1e3:7.1f} ms   x{theirs / ours:.2f}")


if __name__ == "__main__":
    main()
