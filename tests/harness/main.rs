//! `retina test`, `retina share` and `retina compare --against`, and the library beneath them.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod against;
mod bundled;
mod case_files;
#[expect(dead_code, reason = "only external cases are read here")]
#[path = "../common/cases.rs"]
mod cases;
mod diff;
mod generate;
mod links;
mod share;
mod support;
mod test;
