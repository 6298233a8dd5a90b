//! What follows for each stage from the tree: its regex flags, its place in the history, its regexes as they are
//! parsed, the options that it uses, and its conduct. Compiling, `check` and `explain` all take these from here.

pub mod conduct;
pub mod flags;
pub mod history;
pub mod options;
pub mod regex;
pub mod until;
