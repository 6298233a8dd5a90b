//! Errors as data, and the layout of messages.

mod error;
pub mod excerpt;
mod kind;
mod printable;
mod setting;

pub use error::Error;
pub(crate) use error::{Problem, Result, SHOWN_TEXT};
pub use kind::ErrorKind;
pub use printable::{printable, printable_units};
pub use setting::{Setting, SettingNames};
