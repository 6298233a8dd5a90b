# Sourced by `serve` and `ci`, in web/.

# Where `ci` puts a Rust with the WebAssembly target, if the installed one lacks it.
PATH=$PWD/.toolchain/bin:$PATH

has() { command -v "$1" >/dev/null; }

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

install_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}
