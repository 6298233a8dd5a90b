#!/usr/bin/env python3
"""Builds the packages for this system into dist/."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import oci
from project import DIST, IS_LINUX, IS_WINDOWS, NOTICES, PROJECT, VERSION, output_of, run

HOST = output_of("rustc", "--print", "host-tuple").decode().strip()
COMPLETIONS = {"bash": "retina.bash", "zsh": "_retina", "fish": "retina.fish", "powershell": "_retina.ps1"}


@cache
def binary() -> Path:
    """macOS has no static C library, and ignores the feature."""
    settings = {"RUSTFLAGS": "-C target-feature=+crt-static", "CARGO_PROFILE_RELEASE_STRIP": "true"}
    # With a target named, the flags leave build scripts and macros alone.
    run(
        "cargo", "build", "--release", "--locked", "--target", HOST, "--target-dir", "target", env=os.environ | settings
    )
    return PROJECT / "target" / HOST / "release" / ("retina.exe" if IS_WINDOWS else "retina")


@cache
def licences() -> dict[str, bytes]:
    notices = output_of("cargo", "run", "--quiet", "--locked", "--package", "retina-notices", "--", "Cargo.toml")
    return {"LICENSE": (PROJECT / "LICENSE").read_bytes(), NOTICES: notices}


def pack(name: str, fill: Callable[[Path], object]) -> None:
    """Makes an archive of one folder, which `fill` has to create."""
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch, name))
        kind = "zip" if IS_WINDOWS else "gztar"
        shutil.make_archive(str(DIST / name), kind, scratch, name, owner="root", group="root")


def archive() -> None:
    def fill(folder: Path) -> None:
        (folder / "completions").mkdir(parents=True)
        shutil.copy(binary(), folder)
        run(binary(), "manual", "--man-pages", folder / "man" / "man1")
        for shell, name in COMPLETIONS.items():
            (folder / "completions" / name).write_bytes(output_of(binary(), "completions", shell))
        for name, text in licences().items():
            (folder / name).write_bytes(text)

    pack(f"retina-{VERSION}-{HOST}", fill)


def image() -> None:
    lines = (PROJECT / "docs" / "compatibility.md").read_text("utf-8").splitlines()
    hosting = next(line for line in lines if line.startswith("retina --exact")).split()
    files = {"retina": oci.File(binary().read_bytes(), mode=0o755)}
    files |= {f"licenses/{name}": oci.File(text) for name, text in licences().items()}
    config = {
        # In the entry point, the limits stay when a site names its own program.
        "Entrypoint": ["/retina", *hosting[1 : hosting.index("PROGRAM")]],
        "Cmd": ["/program.ret"],
        "User": "65534:65534",
    }
    architecture = {"x86_64": "amd64", "aarch64": "arm64"}[HOST.split("-")[0]]
    path = DIST / f"retina-{VERSION}-image-{architecture}.tar"
    path.write_bytes(oci.image("retina", VERSION, architecture, files, config))


def wheel() -> None:
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", str(DIST), "./bindings/python"]
    run(*command, env=os.environ | {"RETINA_BINARY": str(binary())})


def npm() -> None:
    run("bash", "bindings/js/pack", DIST)


def site() -> None:
    run("bash", "-c", "cd web && . scripts/toolchain.sh && install_packages && npm run --silent build")
    pack(f"retina-{VERSION}-site", lambda folder: shutil.copytree(PROJECT / "web" / "dist", folder))


def main() -> None:
    builders = {build.__name__: build for build in [archive, *[image] * IS_LINUX, wheel, npm, site]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", metavar="PACKAGE", help=f"{', '.join(builders)}; default all")
    names = parser.parse_args().packages or builders
    if unknown := [name for name in names if name not in builders]:
        parser.error(f"there is no package {unknown[0]} on this system, only {', '.join(builders)}")
    DIST.mkdir(exist_ok=True)
    for name in names:
        builders[name]()


if __name__ == "__main__":
    main()
