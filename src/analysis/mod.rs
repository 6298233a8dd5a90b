//! What follows for each stage from the tree: its regex flags, its place in the history, its regexes as they are
//! parsed, and the options that it uses. Compiling, `check` and `explain` all take these from here.

pub mod flags;
pub mod history;
pub mod options;
pub mod regex;
