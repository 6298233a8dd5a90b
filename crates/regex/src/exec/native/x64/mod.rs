//! Translates a program to x86-64 with AVX2, instruction by instruction.
//!
//! The code works on the interpreter's machine, with the same stacks, and calls nothing. It returns when the search
//! has matched, has no start left, or is out of fuel. `enter` has the one `unsafe` call, and what the code must uphold.

#![expect(clippy::useless_conversion, reason = "`dynasm!` converts every register that is given by a variable")]

#[macro_use]
mod assembler;
mod backrefs;
mod enter;
mod fingerprint;
mod insns;
mod registers;
mod runs;
mod scan_plan;
mod sets;
mod starts;

use crate::limits::{Limits, Store};
use crate::prefilter::StartFilter;
use crate::program::Program;
use crate::text::Unit;

use assembler::Assembler;
pub use enter::Native;
use scan_plan::ScanPlan;

/// A longer program would outgrow the processor's caches, and take too long to translate without a look at the clock.
const MAX_INSNS: usize = 1 << 16;
const MAX_BYTES: usize = 16 << 20;

impl Native {
    /// `None` if the processor is too old, the program too long, or executable memory is refused.
    ///
    /// The code serves any text of this width. `sample` only tells which units are likely to be rare.
    pub fn compile<U: Unit>(program: &Program, filter: &StartFilter, sample: &[U], limits: &Limits) -> Option<Self> {
        let is_supported =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("lzcnt") && is_x86_feature_detected!("bmi1");
        if !is_supported || program.insns.len() > MAX_INSNS {
            return None;
        }
        let mut charge = limits.charge(Store::Code, 0).ok()?;
        let mut assembler = Assembler::new(program, U::WIDE);
        let plan = filter.scans().then(|| ScanPlan::new(program, filter, sample, &mut assembler.sets)).flatten();
        assembler.prologue();
        assembler.backtrack();
        assembler.next_start(filter, plan.as_ref());
        for address in 0..program.insns.len() {
            assembler.insn(address);
            // Labels and the final copy take about as much again twice over.
            let bytes = Some(assembler.size()).filter(|&bytes| bytes <= MAX_BYTES)?;
            if charge.bytes() < 3 * bytes {
                charge.set(Store::Code, 4 * bytes, limits).ok()?;
            }
        }
        assembler.accept(filter, plan.is_some());
        assembler.common_prefix_routine();
        assembler.epilogue();
        charge.set(Store::Code, assembler.size(), limits).ok()?;
        Self::new(assembler.finish()?, program, U::WIDE, charge)
    }
}
