"""What is said about a program that is wrong, or a run that failed."""

from dataclasses import dataclass, field
from typing import Literal

ErrorKind = Literal["program", "input", "timeout", "memory-limit", "size-limit", "nesting-limit"]


class RetinaError(Exception):
    """A program could not be compiled, or a run stopped."""

    __module__ = "retina_lang"

    def __init__(
        self,
        message: str,
        *,
        kind: ErrorKind = "program",
        line: int | None = None,
        column: int | None = None,
        report: str | None = None,
        output: str = "",
    ) -> None:
        super().__init__(message)
        self.kind = kind
        """The broad cause."""
        self.line = line
        """The line in the program, from 1, if the error has a place."""
        self.column = column
        """The column in that line, from 1."""
        self.report = report or f"error: {message}"
        """The message for people, with the source underlined and any help."""
        self.output = output
        """What the run had printed until then."""


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """An error in a program, or a likely slip. Lines and columns count from 1, and the end is just after the place."""

    severity: Literal["error", "warning"]
    code: str
    """A fixed name for the kind of mistake, such as `missing-group`."""
    message: str
    effect: str | None
    """What the program does as it stands."""
    help: str | None
    line: int
    column: int
    end_line: int
    end_column: int
    report: str = field(repr=False)
    """All of that for people, with the source underlined."""
