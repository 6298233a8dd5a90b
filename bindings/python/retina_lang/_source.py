"""Holds what the caller gives to what the native part can take."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ._reports import ErrorKind, RetinaError

Dialect = Literal["1.2", "0.8.2"]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Given(NamedTuple):
    text: str
    dialect: str | None
    extensions: bool | None
    args: list[tuple[str, str]]


def given(source: str, dialect: Dialect | None, extensions: bool | None, args: Mapping[str, str] | None) -> Given:
    if args is not None and not isinstance(args, Mapping):
        raise TypeError(f"args must map names to texts, as a dict does, and not be a {type(args).__name__}")
    pairs = [
        (unicode(name, "a name in args", "input"), unicode(value, f"args[{name!r}]", "input"))
        for name, value in (args or {}).items()
    ]
    return Given(
        unicode(source, "the program", "program"),
        None if dialect is None else unicode(dialect, "dialect", "input"),
        None if extensions is None else bool(extensions),
        pairs,
    )


def unicode(text: object, name: str, kind: ErrorKind) -> str:
    """The text, if it is a string that UTF-8 can hold."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}") from None
    if not text.isascii() and (half := _SURROGATE.search(text)):
        place = f"U+{ord(half[0]):X} at index {half.start()}"
        raise RetinaError(f"{name} has a lone surrogate, {place}, which is not a character", kind=kind) from None
    return text
