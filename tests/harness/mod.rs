//! `retina test`, `retina golf`, `retina share` and `retina compare --against`, and the library beneath them.

#[cfg(unix)]
mod against;
mod bundled;
mod case_files;
use retina_regex::testing::cases;
mod diff;
mod generate;
mod golf;
mod links;
mod share;
mod support;
mod test;
