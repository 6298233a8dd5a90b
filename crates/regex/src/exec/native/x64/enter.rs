//! Makes the code executable, and calls it.
//!
//! Native code runs backtracking patterns up to three times as fast as the interpreter; `docs/performance.md` has figures.

#[cfg(not(any(test, feature = "testing")))]
use std::convert::identity as lend;

use dynasmrt::AssemblyOffset;
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use crate::exec::backtrack;
use crate::exec::vm::{Stop, Thread, Vm};
use crate::limits::LARGEST_MAX_SIZE;
use crate::program::Program;
#[cfg(any(test, feature = "testing"))]
use crate::testing::fence::lend;
use crate::text::Unit;

use super::assembler::{Assembler, Memory, Needs, STOPS};

/// Tables are aligned so that no vector spans two cache lines.
const ALIGNMENT: usize = 64;

#[derive(Debug)]
pub struct Native {
    code: ExecutableBuffer,
    /// From `data_start` on, the address of each instruction's code and then the tables. It is not executable.
    data: Box<[u8]>,
    data_start: usize,
    needs: Needs,
}

impl Native {
    /// The pages are writable first and executable after, never both.
    pub(super) fn new(assembler: Assembler<'_>) -> Option<Self> {
        let entries = assembler.insns.iter().map(|&label| assembler.code.labels().resolve_dynamic(label).ok());
        let (entries, bytes): (Vec<_>, _) = (entries.collect::<Option<_>>()?, assembler.code.finalize().ok()?);
        let mut pages = MutableBuffer::new(bytes.len()).ok()?;
        pages.set_len(bytes.len());
        pages.copy_from_slice(&bytes);
        let code = pages.make_exec().ok()?;

        let mut data = vec![0; assembler.data.len() + ALIGNMENT].into_boxed_slice();
        let data_start = data.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        data[data_start..][..assembler.data.len()].copy_from_slice(&assembler.data);
        for (slot, offset) in data[data_start..].as_chunks_mut().0.iter_mut().zip(entries) {
            *slot = code.ptr(offset).expose_provenance().to_ne_bytes();
        }
        Some(Self { code, data, data_start, needs: assembler.needs })
    }

    /// Goes on with the machine's search. It panics unless that is one of this program, in a text of this length.
    #[inline(always)]
    pub fn run<U: Unit>(&self, program: &Program, text: &[U], vm: &mut Vm) -> Stop {
        loop {
            match self.enter(text, vm) {
                Some(stop) => return stop,
                None if backtrack::stand_in(program, text, vm) => {}
                None => return Stop::OutOfFuel,
            }
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn enter<U: Unit>(&self, text: &[U], vm: &mut Vm) -> Option<Stop> {
        let (needs, thread) = (&self.needs, &mut vm.thread);
        assert!(
            (thread.search == (needs.program, text.len()))
                & (U::WIDE == needs.wide)
                & (thread.high <= text.len() + 1)
                & (text.len() <= LARGEST_MAX_SIZE)
                & ((thread.position <= text.len()) & (thread.fuel > 0) | (thread.address == needs.fail_address))
        );
        let room = needs.pushes.saturating_add_signed(thread.fuel);
        let batch_len = if thread.batch_limit == 0 { 0 } else { thread.batch_limit + 1 + needs.columns };
        let registers = &mut lend(&mut vm.registers[..needs.registers]);
        let choices = &mut lend(&mut vm.choices[..thread.choices + room]);
        let trail = &mut lend(&mut vm.trail[..thread.trail + room]);
        let memo = &mut lend(&mut vm.memo[..((text.len() + 1) * needs.memo_rows).div_ceil(64)]);
        let batch = &mut lend(&mut vm.batch[..batch_len]);
        let memory = Memory {
            registers: registers.as_mut_ptr(),
            choices: choices.as_mut_ptr(),
            trail: trail.as_mut_ptr(),
            memo: memo.as_mut_ptr(),
            batch: batch.as_mut_ptr(),
            data: self.data[self.data_start..].as_ptr(),
        };
        type Entry<U> = extern "sysv64" fn(&mut Thread, *const U, usize, &Memory) -> usize;
        // SAFETY: the buffer begins with a function of this type, for a processor that `compile` has checked. It
        // touches nothing but the thread, the text, its data and the slices above. That rests on `emit` and `memoise`
        // making programs as `Insn` describes them, and on nothing that a caller does:
        // - The thread is private to `exec`. Only `Vm::begin` names its program and text, as it empties the stacks and
        //   clears the groups; the interpreter checks those too; and a search that has matched or run out of starts goes
        //   on by backtracking. So the addresses, positions, links and depths that are read back from the stacks and
        //   registers were written in this attempt, by this program, for a text of this length.
        // - The position is in `0..=len` whenever an instruction other than `Fail` begins, and each read of the text
        //   follows a test against the end that it moves towards. The position may be higher on the way to backtracking,
        //   in the search for a start, and as the bound of `seek_copy_backward`; all three set or test it before a read.
        // - Two things may be read that an earlier attempt wrote: groups in pairs of registers, and the cache of a unary
        //   run. What is read from either is held to `len` before it is used.
        // - The bound of a choice that the interpreter has marked, as only a run that remembers failures does, is no
        //   position. Such a run tests for the mark first, and leaves that choice to the interpreter.
        // - Registers, rows of the memo table and offsets into the data stay within the program's counts.
        // - Each push burns fuel, each cycle checks it, and between two checks no push in the code runs twice. The
        //   assembler has counted those.
        // - A match goes into the batch only while that holds fewer spans than its limit.
        let stop = unsafe {
            let entry = std::mem::transmute::<*const u8, Entry<U>>(self.code.ptr(AssemblyOffset(0)));
            entry(thread, text.as_ptr(), text.len(), &memory)
        };
        STOPS[stop]
    }
}
