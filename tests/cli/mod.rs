//! Running programs through the real binary.

#![cfg(target_os = "linux")]

mod arguments;
mod backups;
mod check;
mod confirm;
mod conformance;
mod diff;
mod encodings;
mod hosting;
mod in_place;
mod labels;
mod limits;
mod lines;
mod programs;
mod recursive;
mod saved_files;
mod scripts;
mod streams;
mod substitute;
mod support;
mod terminal;
mod walk;
