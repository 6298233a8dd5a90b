//! `retina lsp`, through the real binary. `editors/tests` does the same through Neovim.

mod cases;
mod editor;
mod findings;
mod lookup;
mod protocol;
mod views;
