"""What a call from Python costs beyond the same call from Rust, on short texts with a compiled program.

Run it with a Python that has the wheel installed. Both sides are timed as processes, by their processor time, less that
of a process that makes one call. Rust reuses its runner and its output buffer, and sets no limit.
"""

import resource
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
TARGET_MICROSECONDS = 5
ROUNDS = 7

CALLS = """
import sys
from retina_lang import Program
def main(source, text, count):
    program = Program(source)
    for _ in range(int(count)):
        output = program.run(text)
    print(output, end="")
main(*sys.argv[1:])
"""

# A name, a program, a text, and how many calls to make.
WORKLOADS = [
    ("replace", "colou?r\nhue", "The colour of color", 400_000),
    ("beyond ASCII", "\\w+\n$^$&", "größer als 世界", 400_000),
    ("sum", "\\d+\n*\nC`_", "20 and 22", 400_000),
    ("one password", (PROJECT / "programs/passwords-1.ret").read_text(encoding="utf-8"), "1-3 a: abcde", 40_000),
]


def measure(command: list[str]) -> tuple[float, bytes]:
    """The processor time and the output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def microseconds_per_call(commands: list[list[str]], count: int) -> list[float]:
    """The commands take turns, and the best round of each counts."""
    trials = [[*command, str(calls)] for command in commands for calls in (1, 1 + count)]
    rounds = [[measure(trial) for trial in trials] for _ in range(ROUNDS)]
    if len({output for results in rounds for _, output in results}) != 1:
        sys.exit("the two sides print different results")
    best = [min(seconds for seconds, _ in results) for results in zip(*rounds, strict=True)]
    return [(many - one) / count * 1e6 for one, many in zip(best[::2], best[1::2], strict=True)]


def main() -> None:
    bindings = PROJECT / "bindings"
    build = ["cargo", "build", "--release", "--target-dir", "../target", "--example", "calls"]
    subprocess.run(build, cwd=bindings / "python", check=True)
    sides = [[str(bindings / "target/release/examples/calls")], [sys.executable, "-c", CALLS]]
    print("| program | Rust, µs | Python, µs | more |\n|---|---|---|---|")
    most = 0.0
    for name, source, text, count in WORKLOADS:
        rust, python = microseconds_per_call([[*side, source, text] for side in sides], count)
        print(f"| {name} | {rust:.2f} | {python:.2f} | {python - rust:.2f} |")
        most = max(most, python - rust)
    if most > TARGET_MICROSECONDS:
        sys.exit(f"the target is at most {TARGET_MICROSECONDS} µs more")


if __name__ == "__main__":
    main()
