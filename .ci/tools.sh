# shellcheck shell=bash
# Installs what the checks need, as root on Debian. Source it from the top of the repository.

tools=$PWD/target/tools

from_debian() {
  [ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" = installed ] && return
  apt-get update -qq
  apt-get install -qq --no-install-recommends "$@"
}

# from_conda FOLDER PACKAGE... puts the packages in $tools/FOLDER, and their programs on the path.
from_conda() {
  local prefix=$tools/$1
  shift
  if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
    echo "$*" >"$prefix/.packages"
  fi
  PATH=$prefix/bin:$PATH
}

# The oldest Rust that Cargo.toml allows, for all other systems, so that their checks are also the check of that Rust.
use_minimum_rust() {
  local version
  version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
  # Its dependencies are a C compiler, which would hide the system's.
  from_conda minimum-rust --no-deps {rust,rust-src}="$version" \
    rust-std-{x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc}="$version"
  export CARGO_TARGET_DIR=$PWD/target/platforms
  # This allows -Zbuild-std, for targets whose standard library conda-forge has only as source. Were it set for those
  # alone, the macros would be rebuilt at each change of target.
  export RUSTC_BOOTSTRAP=1
}
