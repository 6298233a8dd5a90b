//! Running programs through the real binary.

#![cfg(target_os = "linux")]

mod arguments;
mod conformance;
mod diff;
mod encodings;
mod harness;
mod in_place;
mod limits;
mod lines;
mod saved_files;
mod scripts;
mod streams;
mod terminal;
