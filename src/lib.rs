//! An interpreter for [Retina](https://github.com/m-ender/retina), Martin Ender's regex-based language.
//!
//! Compile a [`Program`] once and run it on any number of texts. The library does no I/O of its own.
//!
//! ```
//! use std::time::Duration;
//!
//! use retina::{ErrorKind, Options, Program};
//!
//! let sum = Program::compile("\\d+\n*\nC`_")?;
//! assert_eq!(sum.run("20 and 22")?, "42");
//!
//! // A stranger's program runs under limits.
//! let endless = Program::compile("+`$\nx")?;
//! let options = Options::new().timeout(Duration::from_secs(1)).max_steps(1000);
//! let error = endless.runner(&options).run("", &mut Vec::new()).unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::StepLimit);
//! # Ok::<(), retina::Error>(())
//! ```

mod analysis;
mod compile;
mod diagnostic;
mod dialect;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod golf;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod harness;
pub mod inspect;
mod program;
#[cfg(feature = "puzzles")]
#[doc(hidden)]
pub mod puzzles {
    pub use retina_puzzles::*;

    pub use crate::harness::puzzles as compare;
}
mod run;
mod runner;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod share;
mod syntax;
#[cfg(test)]
mod testing;

use retina_regex::{self as regex, limits, text};

pub use diagnostic::{Error, ErrorKind, Setting, printable};
pub use dialect::Dialect;
pub use program::{Program, decode};
pub use runner::{Options, Runner};
pub use syntax::{Argument, Source};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct ExampleOfTheManual;
