//! `retina test`, `retina share` and `retina compare --against`, and the library beneath them.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod against;
mod bundled;
mod case_files;
mod diff;
mod generate;
mod links;
mod share;
mod support;
mod test;
