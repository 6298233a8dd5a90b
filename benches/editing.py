"""How soon `retina lsp` has answered an edit of a long program.

Each round changes a line, and asks at once for all that an editor redraws. The clock stops when the last answer and
the diagnostics have been read. The server's processor time is given too, since a busy machine does not stretch it.
"""

import argparse
import json
import resource
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCUMENT = {"uri": "untitled:long.ret"}

Json = dict[str, object]


class Server:
    def __init__(self, retina: str) -> None:
        self.process = subprocess.Popen([retina, "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def exchange(self, messages: list[Json], replies: int) -> tuple[float, list[Json]]:
        """The seconds until so many messages have come back, and those messages."""
        stdin, stdout = self.process.stdin, self.process.stdout
        assert stdin and stdout
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        framed = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
        start = time.perf_counter()
        stdin.write(framed)
        stdin.flush()
        received = []
        for _ in range(replies):
            length = int(stdout.readline().split(b":")[1])
            stdout.readline()
            received.append(stdout.read(length))
        return time.perf_counter() - start, [json.loads(body) for body in received]

    def end(self) -> float:
        """The processor seconds that it has taken."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.process.communicate()
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def long_program(count: int) -> list[str]:
    """The lines of the bundled programs, over and over, as one script."""
    lines: list[str] = []
    for path in sorted(ROOT.glob("programs/*.ret")) + sorted(ROOT.glob("benches/programs/*.ret")):
        text = path.read_text()
        lines += text.splitlines()[1:] if text.startswith("#!") else text.split("\n")
    code = [line for line in lines if not line.startswith("##")]
    return ["#!/usr/bin/env retina", *(code * (count // len(code) + 1))[:count]]


def requests(methods: list[str], line: int, lines: int) -> list[Json]:
    everything = {"start": {"line": 0, "character": 0}, "end": {"line": lines, "character": 0}}
    params = {"textDocument": DOCUMENT, "range": everything, "position": {"line": line, "character": 0}}
    return [{"id": method, "method": f"textDocument/{method}", "params": params} for method in methods]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--retina", default=str(ROOT / "target/release/retina"))
    parser.add_argument("--lines", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()

    lines = long_program(arguments.lines)
    opened = {**DOCUMENT, "languageId": "retina", "version": 0, "text": "\n".join(lines)}
    print(f"{arguments.lines} lines, {len(str(opened['text']))} characters, {arguments.runs} edits")
    redrawn = ["semanticTokens/full", "inlayHint", "documentSymbol", "foldingRange"]
    for name, methods in [
        ("diagnostics", []),
        ("with a hover and completions", ["hover", "completion"]),
        ("with tokens, hints, symbols and folds", redrawn),
    ]:
        server, times = Server(arguments.retina), []
        server.exchange([{"id": 0, "method": "initialize", "params": {"capabilities": {}}}], 1)
        server.exchange([{"method": "textDocument/didOpen", "params": {"textDocument": opened}}], 1)
        for run in range(arguments.runs):
            line = 1 + run * 37 % arguments.lines
            text = "\n".join([*lines[:line], lines[line] + "x", *lines[line + 1 :]])
            params = {"textDocument": {**DOCUMENT, "version": run + 1}, "contentChanges": [{"text": text}]}
            edit: Json = {"method": "textDocument/didChange", "params": params}
            seconds, replies = server.exchange([edit, *requests(methods, line, len(lines))], 1 + len(methods))
            assert not any("error" in reply for reply in replies), replies
            times.append(seconds * 1000)
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        working = server.end() * 1000 / arguments.runs
        print(f"{name:40} median {median:5.1f} ms, 95th percentile {slow:5.1f} ms, processor {working:5.1f} ms")


if __name__ == "__main__":
    main()
