//! Makes the code executable, and calls it. This is the interpreter's only `unsafe`.
//!
//! Native code runs backtracking patterns several times as fast as the interpreter; `docs/performance.md` has figures.

use dynasmrt::AssemblyOffset;
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use crate::exec::vm::{Stop, Thread, Vm};
use crate::limits::Charge;
use crate::program::Program;
use crate::text::Unit;

use super::assembler::{Assembled, Memory, STOPS};

/// Tables are aligned so that no vector spans two cache lines.
const ALIGNMENT: usize = 64;

#[derive(Debug)]
pub struct Native {
    _code: ExecutableBuffer,
    /// The address of the code.
    entry: usize,
    /// From `data_start` on, the address of each instruction's code and then the tables. It is not executable.
    data: Box<[u8]>,
    data_start: usize,
    wide: bool,
    insns: usize,
    registers: usize,
    margin: usize,
    memo_rows: usize,
    columns: usize,
    _charge: Charge,
}

impl Native {
    /// The pages are writable first and executable after, never both.
    pub(super) fn new(assembled: Assembled, program: &Program, wide: bool, charge: Charge) -> Option<Self> {
        let mut pages = MutableBuffer::new(assembled.code.len()).ok()?;
        pages.set_len(assembled.code.len());
        pages.copy_from_slice(&assembled.code);
        let code = pages.make_exec().ok()?;

        let mut data = vec![0; assembled.data.len() + ALIGNMENT].into_boxed_slice();
        let data_start = data.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        data[data_start..][..assembled.data.len()].copy_from_slice(&assembled.data);
        for (slot, &offset) in data[data_start..].as_chunks_mut().0.iter_mut().zip(&assembled.entries) {
            *slot = code.ptr(offset).expose_provenance().to_ne_bytes();
        }
        let &Program { registers, margin, memo_rows, .. } = program;
        let (insns, columns) = (program.insns.len(), program.readouts.len());
        let entry = code.ptr(AssemblyOffset(0)).expose_provenance();
        Some(Self {
            _code: code,
            entry,
            columns,
            data,
            data_start,
            wide,
            insns,
            registers,
            margin,
            memo_rows,
            _charge: charge,
        })
    }

    /// Goes on with the machine's search, which must be one of the program that this code was made from.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<U: Unit>(&self, text: &[U], vm: &mut Vm) -> Stop {
        let thread = &vm.thread;
        let room = self.margin.saturating_add_signed(thread.fuel);
        assert!(
            (U::WIDE == self.wide)
                & (thread.address < self.insns)
                & ((thread.position <= text.len()) & (thread.fuel > 0) | (thread.address == self.insns - 1))
                & (thread.high <= text.len() + 1)
                & (vm.registers.len() >= self.registers)
                & (vm.choices.len() >= thread.choices + room)
                & (vm.trail.len() >= thread.trail + room)
                & ((thread.batch_limit == 0) | (vm.batch.len() > thread.batch_limit + self.columns))
                & (64 * vm.memo.len() >= (text.len() + 1) * self.memo_rows)
        );
        let memory = Memory {
            registers: vm.registers.as_mut_ptr(),
            choices: vm.choices.as_mut_ptr(),
            trail: vm.trail.as_mut_ptr(),
            memo: vm.memo.as_mut_ptr(),
            batch: vm.batch.as_mut_ptr(),
            data: self.data[self.data_start..].as_ptr(),
        };
        type Entry<U> = extern "sysv64" fn(&mut Thread, *const U, usize, &Memory) -> usize;
        // SAFETY: the buffer begins with a function of this type, for a processor that `compile` has checked. Given
        // what was just asserted, it touches nothing but what it is handed:
        // - The position never leaves `0..=len`, and each read of the text is preceded by a test against its bounds.
        //   A capture is tested against them too before it is read.
        // - Registers, rows of the memo table and offsets into the data are constants within the program's counts.
        // - Each push burns fuel, each cycle checks it, and a pass between two checks pushes at most `margin` entries.
        // - A match goes into the batch only while that holds fewer spans than its limit.
        // - Addresses, positions, links and depths that it reads back from the stacks and registers were written
        //   earlier in the same attempt, by this program: `Vm::begin` empties the stacks and clears the groups.
        let stop = unsafe {
            let entry = std::mem::transmute::<*const u8, Entry<U>>(std::ptr::with_exposed_provenance(self.entry));
            entry(&mut vm.thread, text.as_ptr(), text.len(), &memory)
        };
        STOPS[stop]
    }
}
