//! Deep recursion.

use super::{Limits, Result, Store};

/// WebAssembly runs on its host's call stack, which a program can neither measure nor extend.
const HAS_FIXED_STACK: bool = cfg!(target_family = "wasm");

/// The deepest nesting of one kind: stages, regex groups, substitution brackets or evals.
pub const MAX_NESTING: usize = if HAS_FIXED_STACK { 128 } else { 5000 };

/// The deepest nesting of stages and evals together. The product of their own limits would take gigabytes of stack.
pub const MAX_TOTAL_NESTING: usize = if HAS_FIXED_STACK { 3 * MAX_NESTING } else { 1_000_000 };

/// What the levels between two looks at the stack may use, with the calls that they make.
const RED_ZONE: usize = 256 << 10;
const SEGMENT: usize = 2 << 20;

#[cold]
#[inline(never)]
fn on_new_segment<T>(level: impl FnOnce() -> T) -> T {
    stacker::grow(SEGMENT, level)
}

/// Runs one level of a recursion that [`MAX_NESTING`] bounds, on a new stack segment if this one is nearly used up.
#[inline]
pub fn recurse<T>(depth: usize, level: impl FnOnce() -> T) -> T {
    if Limits::needs_segment(depth) { on_new_segment(level) } else { level() }
}

impl Limits {
    /// Whether a level at this depth has to go through [`Limits::on_charged_segment`].
    ///
    /// Shallow recursions never ask, because finding the end of the stack costs more than most programs take.
    #[inline(always)]
    pub fn needs_segment(depth: usize) -> bool {
        !HAS_FIXED_STACK && depth % 16 == 15 && stacker::remaining_stack().is_none_or(|left| left < RED_ZONE)
    }

    /// Runs a level of a recursion that can go so deep that its stack has to be charged.
    #[cold]
    pub fn on_charged_segment<T>(&self, level: impl FnOnce() -> T) -> Result<T> {
        // As much again is for the texts and lists that the levels hold, which are too short to be charged singly.
        let _charge = self.charge(Store::Calls, 2 * SEGMENT)?;
        Ok(on_new_segment(level))
    }
}
