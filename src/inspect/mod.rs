//! Ways to see what a program does.

mod check;
mod diagnostic;

pub use check::final_newline;
pub use diagnostic::Diagnostic;
