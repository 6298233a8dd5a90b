#!/usr/bin/env python3
"""Start each fuzz target's corpus from the conformance cases."""

import json
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
SEPARATOR = b"\x01"
SEEDS_PER_TARGET = 2000


def cases(pattern: str, field: str) -> Iterator[tuple[str, str]]:
    for path in sorted((FUZZ.parent / "tests/cases").glob(pattern)):
        for line in path.read_bytes().splitlines():
            case = json.loads(line)
            yield case[field], case["input"]


def write(target: str, seeds: list[tuple[int, str, str]]) -> None:
    folder = FUZZ / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    stride = max(1, len(seeds) // SEEDS_PER_TARGET)
    for number, (dialect, code, text) in enumerate(seeds[::stride]):
        settings = bytes([number * 2 % 256 + dialect]) + (bytes([number % 251]) if target == "tiers" else b"")
        parts = (part.encode(errors="replace") for part in (code, text))
        (folder / f"seed-{number}").write_bytes(settings + SEPARATOR.join(parts))


def main() -> None:
    programs = [(0, *case) for case in cases("programs-*", "program")]
    programs += [(1, *case) for case in cases("dialect-*", "program")]
    lines = [(dialect, line, text) for dialect, code, text in programs for line in code.split("\n")[1:]]
    write("program", programs)
    write("executor", programs)
    write("substitution", [seed for seed in lines if "$" in seed[1]])
    regexes = [(0, *case) for case in cases("regex-*", "pattern")]
    write("regex", regexes)
    write("tiers", regexes)


if __name__ == "__main__":
    main()
