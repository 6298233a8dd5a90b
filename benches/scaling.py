"""The suites that compare us with ourselves on other inputs, or with a command that does less."""

import os
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from inputs import generated
from measure import Settings, peak_bytes, side_by_side
from peers import as_lines


def words(size: int, separator: str = " ") -> str:
    """Half of the words are distinct, whatever the size."""
    rng = random.Random(1)
    return separator.join(f"w{rng.randrange(size // 16):07}" for _ in range(size // 9))


def lines(size: int) -> str:
    return words(size, "\n")


# name: (program, input for a size in characters). Every job is linear.
GROWTH: dict[str, tuple[str, Callable[[int], str]]] = {
    "q": (r"Cq`\w+", words),
    "p": (r"Cp`\w+", words),
    "Y": ("Y`d`l", words),
    "T deleting": ("T`E", words),
    "D": (r"D`\w+", words),
    "G": ("G`7$|7¶", lines),
    "A": ("A`7$|7¶", lines),
    "#-2, never matching": ("#-2C`\\w+\nnever", words),
    "$.`": ("\\w+\n$.`", words),
    "$.%'": ("\\w+\n$.%'", words),
    "$.=": ("\\w+\n$.=", words),
    "w": (r"Cw`w\d+", words),
    "loop reading $-": ('"-$&"+`.+\n$.($-1*_)', lambda size: str(size // 9)),
}


def growth(settings: Settings) -> None:
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for name, (program, make) in GROWTH.items():
            if settings.only not in (None, name):
                continue
            command = [settings.retina, "--threads=1", *as_lines(program)]
            costs = []
            for size in (settings.megabytes * 1e5, settings.megabytes * 1e6):
                source = Path(scratch, "input")
                source.write_text(make(int(size)))
                costs.append((side_by_side([command], source, settings.runs)[0].seconds, peak_bytes(command, source)))
            (small_time, small_memory), (time, memory) = costs
            worst = max(worst, time / small_time, memory / small_memory)
            print(
                f"{name:22} {time * 1e3:9.1f} ms  x{time / small_time:4.1f}",
                f"{memory / 1e6:9.1f} MB  x{memory / small_memory:4.1f}",
                flush=True,
            )
    print(f"worst x{worst:.1f} for ten times the input")


def startup(settings: Settings) -> None:
    commands = [[settings.retina, str(settings.programs / "hello.ret")], ["/bin/true"]]
    ours, true = side_by_side(commands, Path(os.devnull), 200 * settings.runs)
    print(f"hello {ours.seconds * 1e3:.2f} ms   true {true.seconds * 1e3:.2f} ms   x{ours.seconds / true.seconds:.2f}")


def passwords(settings: Settings) -> None:
    commands = [[settings.retina, "solve", "passwords", "-"], ["grep", "-cE", "^[0-9]+-[0-9]+ [a-z]: [a-z]+$"]]
    ours, grep = side_by_side(commands, generated("policies", settings.megabytes), 5 * settings.runs)
    print(f"solve {ours.seconds * 1e3:.1f} ms   grep {grep.seconds * 1e3:.1f} ms   x{ours.seconds / grep.seconds:.2f}")


def large(settings: Settings) -> None:
    """A plain replace on ten times the usual size, and again with one character that needs 16 bits."""
    ascii_only = generated("log", 10 * settings.megabytes)
    with tempfile.NamedTemporaryFile() as file:
        text = ascii_only.read_bytes()
        file.write(text[: len(text) // 2] + "’".encode() + text[len(text) // 2 :])
        file.flush()
        for name, program in {"within lines": "ERROR\nFAIL", "across lines": "ERROR\\s\nFAIL "}.items():
            command = [settings.retina, *as_lines(program)]
            plain, wide = (side_by_side([command], path, settings.runs)[0] for path in (ascii_only, Path(file.name)))
            if plain.digest == wide.digest:
                sys.exit("the added character was lost")
            memory = peak_bytes(command, ascii_only) / len(text)
            print(
                f"{name:14} {plain.seconds * 1e3:7.1f} ms   memory x{memory:.2f} of the input",
                f"  with one ’ {wide.seconds * 1e3:7.1f} ms  x{wide.seconds / plain.seconds:.2f}",
            )


# name: (input, the program in 1.2, the same in 0.8.2)
DIALECTS: dict[str, tuple[str, str, str]] = {
    "replace": ("log", "(\\d{4})-(\\d\\d)\n$2/$1", "(\\d{4})-(\\d\\d)\n$2/$1"),
    "grep": ("log", r"G`status=5\d\d", r"G`status=5\d\d"),
    "list": ("prose", r"L`\b(\w+) \1\b", r"M!`\b(\w+) \1\b"),
    "per line": ("policies", "%(`\\d+\n*\n_+-_+\n$.&", "%(`\\d+\n$*_\n_+-_+\n$.&"),
    "sort": ("policies", r"N`\d+", r"O#`\d+"),
}


def dialects(settings: Settings) -> None:
    for name, (kind, new, old) in DIALECTS.items():
        commands = [[settings.retina, *as_lines(new)], [settings.retina, "--dialect=0.8.2", *as_lines(old)]]
        first, second = side_by_side(commands, generated(kind, settings.megabytes / 4), settings.runs)
        if first.digest != second.digest:
            sys.exit(f"{name}: the outputs differ")
        times = f"1.2 {first.seconds * 1e3:7.1f} ms   0.8.2 {second.seconds * 1e3:7.1f} ms"
        print(f"{name:14} {times}   x{second.seconds / first.seconds:.2f}")
