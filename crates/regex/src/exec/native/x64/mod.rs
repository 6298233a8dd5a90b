//! Translates a program to x86-64 with AVX2, instruction by instruction.
//!
//! The code works on the interpreter's machine, with the same stacks, and calls nothing. It returns when the search
//! has matched, has no start left or is out of fuel, and to leave a long run to the interpreter, which remembers those.
//! `enter` has the one `unsafe` call, and what the code must uphold.

#![expect(clippy::useless_conversion, reason = "`dynasm!` converts every register that is given by a variable")]

#[macro_use]
mod assembler;
mod backrefs;
mod enter;
mod insns;
mod registers;
mod runs;
mod sets;
mod starts;

use crate::ir::Ir;
use crate::limits::{Charge, Limits, Result, Store};
use crate::prefilter::StartFilter;
use crate::prefilter::scan_plan::ScanPlan;
use crate::program::Program;
use crate::text::Unit;

use assembler::Assembler;
pub use enter::Native;

/// A longer program would outgrow the processor's caches.
const MAX_INSNS: usize = 1 << 16;
const MAX_BYTES: usize = 16 << 20;
/// One instruction can take a fraction of a millisecond, to spell out a set.
const INSNS_FOR_LOOK: usize = 64;

impl Native {
    /// Whether the system is one that it is tested on, the processor new enough, and the program short enough.
    fn can_translate(program: &Program) -> bool {
        let is_supported =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("lzcnt") && is_x86_feature_detected!("bmi1");
        // Others have rules of their own: OpenBSD ends a process that jumps to anything but an `endbr64`.
        cfg!(any(target_os = "linux", windows)) && is_supported && program.insns.len() <= MAX_INSNS
    }

    /// The size of the code, and the code. `None` if it would be too long, or executable memory is refused.
    ///
    /// Given the lowered pattern, it scans for starts. The code serves any text of this width: `sample` only tells which
    /// units are likely to be rare.
    pub fn compile<U: Unit>(
        program: &Program,
        (filter, ir): (&StartFilter, Option<&Ir>),
        sample: &[U],
        limits: &Limits,
    ) -> Result<Option<(usize, Self)>> {
        if !Self::can_translate(program) {
            return Ok(None);
        }
        let (mut assembler, mut charge) = (Assembler::new(program, U::WIDE), Charge::default());
        let plan = ir.and_then(|ir| ScanPlan::new(ir, filter, sample, &mut assembler.sets));
        assembler.prologue();
        assembler.backtrack();
        assembler.next_start(filter, plan.as_ref());
        for address in 0..program.insns.len() {
            assembler.insn(address);
            let bytes @ ..=MAX_BYTES = assembler.size() else { return Ok(None) };
            // Labels and the final copy take about as much again twice over.
            if charge.bytes() < 3 * bytes {
                charge.set(Store::Code, 4 * bytes, limits)?;
            }
            if (address + 1) % INSNS_FOR_LOOK == 0 {
                limits.check_clock()?;
            }
        }
        assembler.accept(filter, plan.is_some());
        assembler.common_prefix_routine();
        assembler.epilogue();
        Ok(Some(assembler.size()).zip(Self::new(assembler)))
    }
}
