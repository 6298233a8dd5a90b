#!/usr/bin/env python3
"""Time a Retina interpreter beside its peers, in one run, checking that outputs agree.

programs  Every NAME.ret in programs/, or in the folder of --programs, on NAME.in, against the command in $RETINA_ORIGINAL.
text      Everyday filters on generated files, against the fastest of the usual Unix tools.
engine    Backtracking-heavy patterns on one thread, against PCRE2-JIT through `rg -P`.
native    The same patterns, against ourselves with --no-jit.
searches  Patterns on which a plain backtracker is quadratic or worse, at two sizes.
loops     Loops of small edits, and counting in unary, at two sizes.
passwords `retina solve passwords`, against `grep -c` on the same lines.
startup   Hello world, against /bin/true.
large     Memory and time of a plain replace on a large file, with and without a character beyond Latin-1.
growth    What ten times the input costs in time and memory.
dialects  The same programs in Retina 1.2 and 0.8.2.

Times are the best wall time of the runs.
"""

import argparse
from pathlib import Path

import cliffs
import peers
import scaling
from measure import Settings

AGAINST_PEERS = {"programs": peers.programs, "text": peers.text, "engine": peers.engine, "native": peers.native}
ALONE = {
    "searches": cliffs.searches,
    "loops": cliffs.loops,
    "passwords": scaling.passwords,
    "startup": scaling.startup,
    "large": scaling.large,
    "growth": scaling.growth,
    "dialects": scaling.dialects,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", choices=[*AGAINST_PEERS, *ALONE])
    parser.add_argument("retina")
    parser.add_argument("--only", metavar="NAME")
    parser.add_argument("--programs", type=Path, default=Path(__file__).parent / "programs")
    parser.add_argument("--megabytes", type=float, default=20.0)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    programs = args.programs if args.programs.is_dir() else Path(__file__).parent / args.programs
    settings = Settings(args.retina, args.only, programs, args.megabytes, args.runs)
    if args.suite in ALONE:
        ALONE[args.suite](settings)
    else:
        peers.compare(AGAINST_PEERS[args.suite](settings), settings)


if __name__ == "__main__":
    main()
