"""What building and trying the packages share."""

import subprocess
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
DIST = PROJECT / "dist"
NOTICES = "THIRD-PARTY-NOTICES.txt"
VERSION: str = tomllib.loads((PROJECT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]["version"]
IS_LINUX = sys.platform == "linux"
IS_WINDOWS = sys.platform == "win32"


def run(*command: str | Path, cwd: Path = PROJECT, env: Mapping[str, str] | None = None) -> None:
    subprocess.run(command, cwd=cwd, env=env, check=True)


def output_of(*command: str | Path, cwd: Path = PROJECT, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, cwd=cwd, input=stdin, stdout=subprocess.PIPE, check=True).stdout
