//! The tests that drive the library and the binary from outside. They are one program, so an edit is linked once.

#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports, reason = "some tests need Linux"))]

mod cli;
mod common;
mod conformance;
mod docs;
mod extensions;
mod harness;
mod inspect;
mod layers;
mod limits;
mod lsp;
mod manual;
mod puzzles;
mod random;
mod recipes;
mod robustness;
mod service;
