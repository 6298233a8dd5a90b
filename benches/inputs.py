"""Generated inputs. They are seeded, and kept in the temporary folder from one run to the next."""

import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path


def prose(rng: random.Random, letters: str = "etaoinshrdlucmfwyp", extra: str = "and") -> Iterator[str]:
    words = [extra] + ["".join(rng.choices(letters, k=rng.randint(2, 9))) for _ in range(20_000)]
    pool = rng.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=200_000)
    while True:
        yield " ".join(rng.choices(pool, k=rng.randint(4, 16))).capitalize() + "."


def log(rng: random.Random) -> Iterator[str]:
    number = rng.randrange
    while True:
        yield (
            f"20{number(10, 27)}-{number(1, 13):02}-{number(1, 29):02} {number(24):02}:{number(60):02} "
            f"{rng.choice(['INFO'] * 7 + ['WARN', 'WARN', 'ERROR'])} 10.{number(256)}.{number(256)}.{number(256)} "
            f"GET /items/{number(10**5)} user=u{number(5000)} "
            f"status={rng.choice([200] * 17 + [404, 500, 503])} bytes={number(10 ** number(1, 9))}"
        )


def policies(rng: random.Random) -> Iterator[str]:
    while True:
        low = rng.randint(1, 9)
        password = "".join(rng.choices("abcdefgh", k=rng.randint(5, 20)))
        yield f"{low}-{low + rng.randint(1, 9)} {rng.choice('abcdefgh')}: {password}"


def grid(rng: random.Random) -> Iterator[str]:
    while True:
        yield "".join(rng.choices("XMAS", k=140))


def unary(rng: random.Random) -> Iterator[str]:
    while True:
        yield "_" * rng.randint(1000, 3000)


def brackets(rng: random.Random) -> Iterator[str]:
    while True:
        yield "".join(rng.choices("(())ab", k=60))


INPUTS: dict[str, Callable[[random.Random], Iterator[str]]] = {
    "log": log,
    "prose": prose,
    "policies": policies,
    "grid": grid,
    "unary": unary,
    "brackets": brackets,
    "accented": lambda rng: prose(rng, "etaoinéüоеаинтс", "и"),
}


def generated(kind: str, megabytes: float) -> Path:
    path = Path(tempfile.gettempdir()) / f"retina-bench-{kind}-{megabytes}.txt"
    if not path.exists():
        lines = INPUTS[kind](random.Random(1))
        with path.with_suffix(".part").open("wb") as file:
            file.write(next(lines).encode())
            while file.tell() < megabytes * 1e6:
                file.write(b"\n" + next(lines).encode())
        path.with_suffix(".part").rename(path)
    return path
