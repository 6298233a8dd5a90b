# shellcheck shell=bash
# Sourced in web/, by whatever builds WebAssembly.

# Where `ci` puts a Rust with the WebAssembly target, if the installed one lacks it.
PATH=$PWD/.toolchain/bin:$PATH

has() { command -v "$1" >/dev/null; }

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

install_wasm_target() {
  if ! has_wasm_target && has micromamba; then
    # The standard library has to come from the same release as the compiler.
    micromamba create --quiet --yes --prefix "$PWD/.toolchain" --channel conda-forge \
      rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
    hash -r
  fi
  has_wasm_target || rustup target add wasm32-unknown-unknown
}

install_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}
