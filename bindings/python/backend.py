"""What pip builds the wheel with: maturin, once the `retina` command and the licences are where it packs them from.

RETINA_BINARY names a command that is already built. MATURIN_PEP517_ARGS has further options for maturin.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import maturin

PACKAGE = Path(__file__).resolve().parent
PROJECT = PACKAGE.parent.parent
SCRIPTS = PACKAGE / "retina_lang.data" / "scripts"


def cargo(*arguments: str) -> bytes:
    return subprocess.run(["cargo", *arguments], cwd=PROJECT, stdout=subprocess.PIPE, check=True).stdout


def build_command() -> str:
    messages = cargo("build", "--release", "--locked", "--message-format=json-render-diagnostics").splitlines()
    return next(str(path) for message in messages if (path := json.loads(message).get("executable")))


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    command = Path(os.environ.get("RETINA_BINARY") or build_command())
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    shutil.copy(command, SCRIPTS / ("retina.exe" if command.suffix == ".exe" else "retina"))
    shutil.copy(PROJECT / "LICENSE", PACKAGE)
    notices = cargo("run", "--quiet", "--package", "retina-notices", "--", "Cargo.toml", str(PACKAGE / "Cargo.toml"))
    (PACKAGE / "THIRD-PARTY-NOTICES.txt").write_bytes(notices)
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    # Left to itself, maturin would tag the wheel for this machine alone.
    options = ["--compatibility", "pypi", *maturin.get_maturin_pep517_args(config_settings)]
    return maturin.build_wheel(wheel_directory, {"maturin.build-args": options})
