#!/usr/bin/env python3
"""Times `retina solve passwords` beside `grep -c` on a million lines, and fails if it takes over twice as long."""

import argparse
import json
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LINE_SHAPE = "^[0-9]+-[0-9]+ [a-z]: [a-z]+$"
MOST_RATIO = 2.0


def write_policies(path: Path, lines: int) -> dict[str, int]:
    """Writes lines like those of Advent of Code, and returns how many pass each rule."""
    rng = random.Random(2020)
    passing = {"rule1": 0, "rule2": 0}
    with path.open("w", encoding="ascii") as file:
        for _ in range(lines):
            letter = rng.choice(string.ascii_lowercase)
            password = "".join(rng.choices(string.ascii_lowercase + letter * 20, k=rng.randint(4, 20)))
            low, high = sorted(rng.sample(range(1, len(password) + 1), 2))
            passing["rule1"] += low <= password.count(letter) <= high
            passing["rule2"] += (password[low - 1] == letter) != (password[high - 1] == letter)
            file.write(f"{low}-{high} {letter}: {password}\n")
    return passing


def timed(command: list[str], expected: object) -> float:
    """Runs a command that must print `expected` as JSON, and returns its wall time in seconds."""
    # The C locale is grep's fastest.
    environment = {**os.environ, "LC_ALL": "C"}
    started = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, env=environment, check=True).stdout
    seconds = time.perf_counter() - started
    if json.loads(output) != expected:
        sys.exit(f"{command[0]} printed {output!r}, not {expected}")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--retina", default=str(Path(__file__).parent.parent / "target/release/retina"))
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "passwords.txt"
        passing = write_policies(path, arguments.lines)
        # In turns, so that both meet the same load.
        rounds = [
            (
                timed([arguments.retina, "solve", "passwords", "--json", str(path)], passing),
                timed(["grep", "-cE", LINE_SHAPE, str(path)], arguments.lines),
            )
            for _ in range(arguments.rounds)
        ]

    ratio = statistics.median(ours / grep for ours, grep in rounds)
    print(f"retina solve passwords  {1000 * statistics.median(ours for ours, _ in rounds):6.1f} ms")
    print(f"grep -cE                {1000 * statistics.median(grep for _, grep in rounds):6.1f} ms")
    print(f"ratio                   {ratio:6.2f}    (median of {len(rounds)} rounds; at most {MOST_RATIO} passes)")
    return 0 if ratio <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
