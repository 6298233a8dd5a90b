//! The .NET regex dialect, for `retina-lang`. It promises no stable API of its own. Each module uses only those before it:
//!
//! | module | job |
//! |---|---|
//! | `limits` | the bounds on a run: the caller's clock, cancelling, sizes, and one budget for memory |
//! | `text` | UTF-16 text stored in 8 or 16 bits a unit, flat or as a rope |
//! | `tuning`, `syntax`, `captures` | the optimisations' switches; the parser and its tree; what a caller records |
//! | `locality`, `sample` | how far a pattern can read; random strings that match it |
//! | `ir` | lowering, analyses and optimiser passes |
//! | `utf8` | a pattern spelt in the bytes of undecoded text |
//! | `literals` | what a match must contain, and how rare that is |
//! | `program` | the instruction set, and emitting and memoising programs |
//! | `prefilter` | searches for literals, first sets and automata, which rule out starts |
//! | `exec` | the interpreter, and native code |
//! | `meta` | every choice among them |

#![allow(clippy::len_without_is_empty, reason = "the interpreter is the only user, and has no use for it")]
#![cfg_attr(
    not(all(feature = "jit", target_arch = "x86_64")),
    allow(dead_code, unused_imports, reason = "some of what a program says is read only by native code")
)]

mod captures;
mod exec;
mod ir;
pub mod limits;
mod literals;
pub mod locality;
mod meta;
mod prefilter;
mod program;
pub mod sample;
mod syntax;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod text;
mod tuning;
mod utf8;

pub use captures::{Detail, Records};
pub use meta::{Cursor, Regex, Scratch, Searcher, Tiers};
pub use syntax::*;
pub use tuning::Tuning;
