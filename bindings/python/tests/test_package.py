"""Tests of the installed wheel."""

import doctest
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import pytest
import retina_lang
from retina_lang import Program, RetinaError, check, run

PROJECT = Path(__file__).resolve().parents[3]
COMMAND = Path(sysconfig.get_path("scripts")) / "retina"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
ENDLESS_LOOP = "/^/+G`"
ENDLESS_SEARCH = f"K`{'a' * 80}b\n^(?:(a)|(?<2>a))+\\1\\2$"

unix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals or fork")


def failure(call, *arguments, **options):
    with pytest.raises(RetinaError) as raised:
        call(*arguments, **options)
    return raised.value


def python(script):
    return subprocess.run(
        [sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True, timeout=120, check=False
    )


def test_the_wheel_is_abi3_and_typed_and_has_the_command_of_its_version():
    wheel = metadata.distribution("retina-lang")
    assert "-abi3-" in wheel.read_text("WHEEL")
    assert {"py.typed", "LICENSE", "THIRD-PARTY-NOTICES.txt"} <= {file.name for file in wheel.files}
    assert subprocess.check_output([COMMAND, "--version"], text=True).split()[1] == wheel.version


@pytest.mark.parametrize("page", ["docs/embedding.md", "bindings/python/README.md"])
def test_examples_run(page):
    [example] = re.findall(r"(?ms)^```python\n(.*?)^```", (PROJECT / page).read_text(encoding="utf-8"))
    ended = python(example)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_the_docstring_is_right():
    assert doctest.testmod(retina_lang) == (0, 2)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("name", "dialect"), [("programs-corners", "1.2"), ("dialect-0.8.2-groups", "0.8.2")])
def test_programs_print_what_the_original_does(name, dialect):
    cases = map(json.loads, (PROJECT / f"tests/cases/{name}.jsonl").read_bytes().splitlines())
    cases = [case for case in cases if {"program", "input", "output"} <= case.keys() and not case.get("error")]
    assert cases
    assert [
        case["id"] for case in cases if run(case["program"], case["input"], dialect=dialect) != case["output"]
    ] == []


def test_a_text_comes_through_as_it_is():
    text = "\ufeff\0é世😀\r\n"
    assert run("x\n", text) == text
    assert run("V`", "😀") == "\ufffd\ufffd"


def test_options_win_over_those_of_a_script():
    script = "#!/usr/bin/env -S retina -E --arg a=1 --arg b=2\r\n## A comment.\r\n.+\r\n$o$&${a}${b}\r\n"
    assert Program(script).run("A") == "6512"
    assert Program(script, extensions=False, args={"b": "$&*"}).run("A") == "$oA1$&*"
    assert Program("#!retina --dialect 0.8.2\na").run("aa") == "2\n"
    assert Program("#!retina --dialect 0.8.2\na", dialect="1.2").run("aa") == "2"


def test_a_script_does_not_run_without_its_options():
    error = failure(Program, "#!/usr/bin/env -S retina -n --seed=1\na")
    assert (error.line, str(error)) == (1, "the `#!` line has `-n --seed`, which only the `retina` command can apply")
    assert "`--dialect`: the dialects are" in str(failure(run, "#!retina --dialect 0.8\na"))
    assert "`--arg`: an argument is written" in str(failure(run, "#!retina --arg a=b --arg=c\na"))


def test_a_final_newline_is_warned_of_at_the_caller():
    with pytest.warns(SyntaxWarning, match="final newline") as warned:
        assert Program("K`Hello\n").run() == run("K`Hello\n") == "6"
    assert [warning.filename for warning in warned] == [__file__] * 2


def test_an_error_has_its_kind_and_place_and_what_was_printed():
    source = ">K`early\nG`😀[b-a]"
    assert failure(Program, source).output == ""
    error = pickle.loads(pickle.dumps(failure(run, source)))
    assert (error.kind, error.line, error.column, error.output) == ("program", 2, 5, "early")
    assert str(error).startswith("line 2, column 5: invalid regex")
    assert "2 | G`😀[b-a]" in error.report


def test_each_run_has_limits_of_its_own():
    program = Program(">G`\n/loop/+G`\n/grow/+`$\n$=")
    for _ in range(2):
        late = failure(program.run, "loop", timeout=0.05)
        assert (late.kind, late.line, late.output) == ("timeout", 2, "loop")
        large = failure(program.run, "grow", max_memory=1 << 20)
        assert large.kind == "memory-limit" and "`max_memory`" in large.report
        assert program.run("ok") == "okok"


def test_the_memory_limit_covers_the_output_and_the_compiling():
    error = failure(run, "/^/+>K`" + "x" * 1000, max_memory=100_500)
    assert (error.kind, len(error.output)) == ("memory-limit", 100_000)
    assert failure(run, "a\n" * 100_000 + "a", max_memory=1 << 20).kind == "memory-limit"


def test_a_seed_chooses_as_in_the_command():
    program, seed = Program("V?`"), 2**64 - 1
    shuffled = subprocess.check_output([COMMAND, f"--seed={seed}", "-e", "V?`"], input=LETTERS, text=True)
    assert [program.run(LETTERS, seed=seed) for _ in range(2)] == [shuffled] * 2
    assert program.run(LETTERS) != program.run(LETTERS)


def test_a_lone_surrogate_is_named():
    for call, kind, name in [
        (lambda: run("a", "😀\udc80"), "input", "the text"),
        (lambda: Program("a").run("😀\udc80"), "input", "the text"),
        (lambda: check("😀\udc80"), "program", "the program"),
        (lambda: Program("a", args={"x": "😀\udc80"}), "input", "args['x']"),
    ]:
        error = failure(call)
        assert error.kind == kind
        assert str(error) == f"{name} has a lone surrogate, U+DC80 at index 1, which is not a character"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"text": b"a"}, TypeError, "the text must be a str, not bytes"),
        ({"dialect": "1"}, ValueError, "the dialects are 1.2 and 0.8.2"),
        ({"args": ["a=b"]}, TypeError, "args must map names to texts"),
        ({"args": {"1": ""}}, ValueError, 'cannot have the name "1"'),
        ({"timeout": float("nan")}, ValueError, "timeout must be 0 or more"),
        ({"max_memory": -1}, ValueError, "max_memory must be 0 or more"),
        ({"seed": 2**64}, ValueError, "seed must be from 0"),
    ],
)
def test_a_wrong_argument_is_named(options, error, message):
    with pytest.raises(error, match=message):
        run("a", **options)


def test_check_agrees_with_the_command():
    source = "(a)\n$2\n["
    listed = subprocess.run([COMMAND, "check", "--json", "-e", source], stdout=subprocess.PIPE, check=False).stdout
    expected, found = json.loads(listed)["diagnostics"], check(source)
    assert [each.severity for each in found] == ["warning", "error"]
    for ours, theirs in zip(found, expected, strict=True):
        assert vars(ours).items() - theirs.items() == {("report", ours.report)}
    assert check("${x}\n${x}", args={"x": ""}) != check("${x}\n${x}")


def test_a_program_serves_threads_and_pickles():
    program = pickle.loads(pickle.dumps(Program("\\d+\n*\nC`_\n$\n${unit}", args={"unit": "m"})))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(program.run, (f"{n} 1" for n in range(500)))) == [f"{n + 1}m" for n in range(500)]


def test_deep_nesting_fits_the_stack_of_a_small_thread():
    before = threading.stack_size(512 << 10)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(failure, run, "~G`", "~G`").result().kind == "nesting-limit"
    threading.stack_size(before)


@unix_only
@pytest.mark.parametrize("source", [ENDLESS_LOOP, ENDLESS_SEARCH])
def test_other_threads_go_on_and_ctrl_c_stops_a_run(source):
    # Only a thread that gives up the GIL of its own accord lets the other one send the signal.
    ended = python(f"""
import os, signal, sys, threading, retina_lang
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.setswitchinterval(1000)
program, go = retina_lang.Program("/go/&(G`\\n" + {source!r}), threading.Event()
threading.Thread(target=lambda: go.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
go.set()
try:
    program.run("go")
except KeyboardInterrupt:
    print(program.run("still works"))
""")
    assert (ended.stdout, ended.stderr) == ("still works\n", "")


@unix_only
def test_a_handler_can_run_programs_and_lets_the_run_go_on():
    program, handled = Program("/loop/+G`"), []

    def handle(*_):
        handled.append(program.run("inner"))
        if len(handled) == 2:
            raise EOFError
        signal.setitimer(signal.ITIMER_REAL, 0.01)

    before = signal.signal(signal.SIGALRM, handle)
    with pytest.raises(EOFError):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        program.run("loop", timeout=60)
    signal.signal(signal.SIGALRM, before)
    assert handled == ["inner"] * 2


@unix_only
def test_forked_workers_choose_differently():
    ended = python(f"""
import os, retina_lang
shuffle = lambda: print(retina_lang.run("V?`", {LETTERS!r}), flush=True)
shuffle()
if os.fork():
    os.wait()
shuffle()
""")
    assert len(set(ended.stdout.split())) == 3
