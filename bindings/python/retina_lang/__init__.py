r"""An interpreter for Retina, Martin Ender's regex-based language.

>>> run("\\d+\n*\nC`_", "20 and 22")
'42'
>>> Program("\\k<old>\n${new}", args={"old": "a.b", "new": "$1"}).run("a.b a-b")
'$1 a-b'
"""

import os
import warnings
from collections.abc import Mapping

from . import _native
from ._reports import Diagnostic, ErrorKind, RetinaError
from ._source import Dialect, Given, given, unicode

__all__ = ["Diagnostic", "Dialect", "ErrorKind", "Program", "RetinaError", "check", "run"]

# Otherwise forked workers would all make the same random choices.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _native.reseed(int.from_bytes(os.urandom(8), "little")))


class Program:
    """A compiled program. It can run any number of times, on any number of threads at once, and be pickled."""

    def __init__(
        self,
        source: str,
        *,
        dialect: Dialect | None = None,
        extensions: bool | None = None,
        args: Mapping[str, str] | None = None,
    ) -> None:
        r"""Compiles the text of a program file, and raises `RetinaError` if any stage is malformed.

        `extensions` allows the substitutions that the original lacks. `args` names plain texts, which `${name}` inserts
        and `\k<name>` matches. What is left out is as a script's `#!` line says, or else Retina 1.2 with neither.
        """
        self._given = given(source, dialect, extensions, args)
        self._compiled = _compile(self._given, is_checked=True, max_memory=None)

    def run(
        self, text: str = "", *, timeout: float | None = None, max_memory: int | None = None, seed: int | None = None
    ) -> str:
        """Returns what the program prints for this input, or raises `RetinaError`.

        `timeout` is in seconds. `max_memory` caps the bytes that the run holds, and also those that it prints. `seed`
        makes random stages repeatable. Other threads go on meanwhile, and Ctrl+C stops the run.
        """
        try:
            return self._compiled.run(text, timeout, max_memory, seed)
        except (TypeError, UnicodeEncodeError):
            # Only a text that was refused is searched for the reason.
            unicode(text, "the text", "input")
            raise

    def __getstate__(self) -> Given:
        return self._given

    def __setstate__(self, state: Given) -> None:
        self._given, self._compiled = state, _native.Program(state, False, None)


def run(
    program: str,
    text: str = "",
    *,
    dialect: Dialect | None = None,
    extensions: bool | None = None,
    args: Mapping[str, str] | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    seed: int | None = None,
) -> str:
    """Runs a program once, with the options of `Program` and `Program.run`.

    As in the `retina` command, a malformed regex is an error only when the run comes to its stage.
    """
    compiled = _compile(given(program, dialect, extensions, args), is_checked=False, max_memory=max_memory)
    return compiled.run(unicode(text, "the text", "input"), timeout, max_memory, seed)


def check(
    source: str,
    *,
    dialect: Dialect | None = None,
    extensions: bool | None = None,
    args: Mapping[str, str] | None = None,
) -> list[Diagnostic]:
    """Finds every error and the likely slips, in the order of the source, without running anything."""
    return [Diagnostic(**found) for found in _native.check(given(source, dialect, extensions, args))]


def _compile(source: Given, *, is_checked: bool, max_memory: int | None) -> _native.Program:
    compiled = _native.Program(source, is_checked, max_memory)
    if warning := compiled.warning():
        warnings.warn(warning, SyntaxWarning, stacklevel=3)
    return compiled
