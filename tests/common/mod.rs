//! What the tests share.

pub mod exercise;
mod folder;
mod outcome;
#[cfg(unix)]
mod terminal;

pub use folder::{Folder, RETINA, retina, search_path, spawn};
pub use outcome::Outcome;
#[cfg(unix)]
pub use terminal::{on_a_terminal, start_on_a_terminal};
