//! Running programs through the real binary.

mod arguments;
mod backups;
mod check;
#[cfg(target_os = "linux")]
mod confirm;
mod conformance;
mod diff;
mod encodings;
#[cfg(target_os = "linux")]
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
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod walk;
#[cfg(windows)]
mod windows;
