#!/usr/bin/env python3
"""Installs each package of dist/ outside the checkout, and runs the password program with it.

The image needs umoci, and root.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path

from project import DIST, IS_WINDOWS, NOTICES, PROJECT, VERSION, output_of, run

PROGRAM = PROJECT / "programs" / "passwords-1.ret"
INPUT = PROJECT / "programs" / "passwords.in"
ANSWER = b"2"


def expect(is_so: object, what: str) -> None:
    if not is_so:
        sys.exit(f"error: expected {what}")


def answers(*command: str | Path, cwd: Path) -> None:
    printed = output_of(*command, cwd=cwd, stdin=INPUT.read_bytes())
    expect(printed == ANSWER, f"{ANSWER!r} from {command[0]}, and got {printed!r}")


def has_licences(folder: Path, *names: str) -> None:
    notices = next(folder.rglob(NOTICES), folder / NOTICES)
    expect(notices.is_file() and notices.with_name("LICENSE").is_file(), f"LICENSE and {NOTICES} in {folder}")
    for name in names:
        expect(name.encode() in notices.read_bytes(), f"{name} in {notices}")


def unpack(package: Path, scratch: Path) -> Path:
    shutil.unpack_archive(package, scratch)
    [folder] = scratch.iterdir()
    return folder


def archive(package: Path, scratch: Path) -> None:
    folder = unpack(package, scratch)
    answers(folder / "retina", PROGRAM, cwd=scratch)
    has_licences(folder, "fancy-regex", "clap", *["dynasmrt", "Mozilla Public License"] * ("x86_64" in package.name))
    for name in ["man/man1/retina.1", "completions/retina.bash", "completions/_retina", "completions/retina.fish"]:
        expect(b"timeout" in (folder / name).read_bytes(), f"the options in {name}")


def image(package: Path, scratch: Path) -> None:
    """The root has no C library, so the binary runs there only if it is static."""
    shutil.unpack_archive(package, scratch / "layout")
    run("umoci", "unpack", "--image", f"layout:{VERSION}", "bundle", cwd=scratch)
    root = scratch / "bundle" / "rootfs"
    expect({path.name for path in root.iterdir()} == {"retina", "licenses"}, "only the binary and its licences")
    has_licences(root, "fancy-regex", "GNU C Library")
    process = json.loads((scratch / "bundle" / "config.json").read_bytes())["process"]
    user, group = process["user"]["uid"], process["user"]["gid"]
    expect(user != 0 and group != 0, "a user other than root")
    expect({"--timeout", "--max-memory"} < set(process["args"]), "limits by default")
    shutil.copyfile(PROGRAM, root / "program.ret")
    for words_of_a_visitor in [[], ["--version"]]:
        answers("chroot", f"--userspec={user}:{group}", root, *process["args"], *words_of_a_visitor, cwd=scratch)


def wheel(package: Path, scratch: Path) -> None:
    run(sys.executable, "-m", "venv", scratch)
    programs = scratch / ("Scripts" if IS_WINDOWS else "bin")
    run(programs / "python", "-m", "pip", "install", "--quiet", "--no-index", package, cwd=scratch)
    answers(programs / "retina", PROGRAM, cwd=scratch)
    code = "import sys, retina_lang; print(retina_lang.run(open(sys.argv[1]).read(), sys.stdin.read()), end='')"
    answers(programs / "python", "-X", "utf8", "-c", code, PROGRAM, cwd=scratch)
    has_licences(next(scratch.rglob("retina_lang-*.dist-info")), "pyo3", "clap")


def npm(package: Path, scratch: Path) -> None:
    run("npm", "install", "--offline", "--no-audit", "--no-fund", "--prefix", scratch, package, cwd=scratch)
    code = """import { readFileSync } from "node:fs"; import { run } from "retina-lang";
        process.stdout.write(run(readFileSync(process.argv[1], "utf8"), readFileSync(0, "utf8")));"""
    answers("node", "--input-type=module", "--eval", code, PROGRAM, cwd=scratch)
    has_licences(scratch / "node_modules" / "retina-lang", "fancy-regex")


def site(package: Path, scratch: Path) -> None:
    """web/tests runs it in browsers."""
    folder = unpack(package, scratch)
    expect((folder / "index.html").is_file() and (folder / "assets" / "editor.wasm").is_file(), "the editor")
    has_licences(folder, "@codemirror/view", "fancy-regex")


# The first pattern that fits counts.
CHECKS: dict[str, Callable[[Path, Path], None]] = {
    "*-image-*.tar": image,
    "*-site.*": site,
    "*.whl": wheel,
    "*.tgz": npm,
    "*": archive,
}


def main() -> None:
    packages = sorted(DIST.glob("retina*"))
    expect(packages, "packages in dist/, which packaging/build.py makes")
    for package in packages:
        check = next(check for pattern, check in CHECKS.items() if fnmatch(package.name, pattern))
        with tempfile.TemporaryDirectory() as scratch:
            check(package, Path(scratch))
        print(f"{package.name} works")


if __name__ == "__main__":
    main()
