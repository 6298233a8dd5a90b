//! Errors and warnings as data, and their layout.

mod error;
pub mod excerpt;

pub use error::{Error, ErrorKind};
pub(crate) use error::{Problem, Result};
