//! Backreferences.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use crate::ir::{Backref, Ranges, Source};
use crate::program::{BackrefLoop, Unary};
use crate::syntax::{Direction, Folding, UNBOUNDED};
use crate::text::{LF, case};

use super::assembler::{Assembler, LEN, POS, Purpose, RAX, RBP, RBX, RCX, RDX, TEXT, local, slot};

impl Assembler<'_> {
    /// Loads the start of a group's latest capture into `rbx`, and its length into `rbp`.
    pub fn load_capture(&mut self, source: Source, if_unset: DynamicLabel, if_negative: DynamicLabel) {
        match source {
            Source::Pair(start) => asm!(self; mov ebx, [regs + slot(start)]; mov ebp, [regs + slot(start + 1)]),
            Source::Stack(stack) => self.load_top(stack, if_unset),
        }
        asm!(self; cmp rbp, len; ja =>if_negative; sub rbp, rbx; jb =>if_negative);
    }

    /// Goes on with `rbp` units to pass, or goes to `differs`. The position stays.
    pub fn compare_with_capture(&mut self, backref: Backref, differs: DynamicLabel) {
        let [same, unset] = self.labels();
        self.load_capture(backref.source, if backref.unset_is_empty { unset } else { differs }, differs);
        asm!(self; jz =>same);
        // The copy starts at `rcx`.
        match backref.direction {
            Direction::Forward => asm!(self; lea rcx, [pos + rbp]; cmp rcx, len; ja =>differs; mov rcx, pos),
            Direction::Backward => asm!(self; mov rcx, pos; sub rcx, rbp; jb =>differs),
        }
        if backref.folding == Folding::None {
            // Most backreferences fail at their first unit, and many have no other.
            self.load_unit(RAX, TEXT, RBX, 0);
            self.load_unit(RDX, TEXT, RCX, 0);
            asm!(self
                ; cmp eax, edx; jne =>differs; cmp ebp, 1; je =>same
                ; mov rdx, rbp; call ->common_prefix; cmp rax, rbp; jne =>differs
            );
        } else {
            self.compare_folded(backref.folding, differs);
        }
        if backref.unset_is_empty {
            asm!(self; jmp =>same; =>unset; xor ebp, ebp);
        }
        asm!(self; =>same);
    }

    /// Compares `rbp` units, of which there are some, from `rbx` and from `rcx`.
    fn compare_folded(&mut self, folding: Folding, differs: DynamicLabel) {
        let ([again], wide) = (self.labels(), self.wide);
        let table = self.table(Purpose::Lowercase(folding), || {
            let mut lower: Vec<u16> = (0..=0xFF).map(|unit| folding.apply(unit)).collect();
            if wide {
                lower.extend(0x100..=u16::MAX);
                case::cased_units().iter().for_each(|&unit| lower[usize::from(unit)] = folding.apply(unit));
            }
            bytemuck::cast_slice(&lower).to_vec()
        });
        asm!(self; lea rax, [rbx + rbp]; mov [rsp + local::SPILL], rax; =>again);
        self.load_unit(RAX, TEXT, RBX, 0);
        self.load_unit(RDX, TEXT, RCX, 0);
        asm!(self
            ; movzx eax, WORD [data + rax * 2 + table]; cmp ax, [data + rdx * 2 + table]; jne =>differs
            ; sub fuel, 1; add rbx, 1; add rcx, 1; cmp rbx, [rsp + local::SPILL]; jb =>again
        );
    }

    /// A subroutine. It tells in `rax` how many of the `rdx` units from `rbx` and from `rcx` are the same, all of which
    /// lie within the text. Changes `rbx` and `rcx`.
    pub fn common_prefix_routine(&mut self) {
        let ([vector, found, singly, done], lanes) = (self.labels(), self.lanes());
        asm!(self
            ; ->common_prefix:
            ; push pos; push rbp
            // The last offset at which a vector fits.
            ; mov rax, rbx; cmp rax, rcx; cmovb rax, rcx; lea rbp, [len - lanes]; sub rbp, rax
        );
        self.load_address(RBX, RBX);
        self.load_address(RCX, RCX);
        asm!(self; xor r9d, r9d; =>vector; cmp pos, rbp; jg =>singly);
        self.load_vector(0, RBX, 0);
        self.load_vector(1, RCX, 0);
        self.compare_vectors(0, 1);
        self.lane_bits(0, true);
        asm!(self; jnz =>found; add pos, lanes; cmp pos, rdx; jb =>vector; jmp =>done; =>singly);
        self.if_reached(Direction::Forward, RDX, done);
        self.load_unit(RAX, RBX, POS, 0);
        self.load_unit(RBP, RCX, POS, 0);
        asm!(self; cmp eax, ebp; jne =>done; add pos, 1; jmp =>singly; =>found);
        self.advance_to_lane(Direction::Forward);
        asm!(self; =>done);
        self.stop_at(Direction::Forward, RDX);
        self.burn_for_scan(POS);
        asm!(self; mov rax, pos; pop rbp; pop pos; ret);
    }

    pub fn backref_loop(&mut self, address: usize, run: &BackrefLoop) {
        let next = self.insns[address + 2];
        let no_copy = if run.min == 0 { next } else { self.fail };
        self.load_capture(run.source, no_copy, no_copy);
        asm!(self; jz =>next);
        match run.unary {
            Some(unary) => self.measure_unary(unary),
            None => self.measure_copies(run, no_copy),
        }
        // Copies cover at most `rax` units, and the minimum takes `rbx`.
        asm!(self; imul rbx, rbp, run.min as i32; cmp rax, rbx; jb =>self.fail; add rbx, pos);
        if run.min == run.max {
            return asm!(self; mov pos, rbx; jmp =>next);
        }
        if run.max < UNBOUNDED as usize {
            asm!(self; imul rcx, rbp, run.max as i32; cmp rax, rcx; cmova rax, rcx);
        }
        let [whole] = self.labels();
        asm!(self; add pos, rax; cmp ebp, 1; je =>whole; xor edx, edx; div ebp; sub pos, rdx; =>whole);
        if !run.is_possessive {
            self.end_greedily(address + 1);
        }
        asm!(self; jmp =>next);
    }

    /// Leaves in `rax` how far the copies of the capture in `rbx` and `rbp` reach, the last perhaps in part.
    fn measure_copies(&mut self, run: &BackrefLoop, no_copy: DynamicLabel) {
        asm!(self; lea rax, [pos + rbp]; cmp rax, len; ja =>no_copy);
        self.load_unit(RAX, TEXT, RBX, 0);
        self.load_unit(RDX, TEXT, POS, 0);
        asm!(self; cmp eax, edx; jne =>no_copy);
        if run.ends_text {
            let [divides] = self.labels();
            asm!(self; mov rax, len; sub rax, pos; xor edx, edx; div ebp; cmp edx, 1; jb =>divides; ja =>self.fail);
            self.load_unit(RAX, TEXT, LEN, -1);
            asm!(self; cmp eax, LF.into(); jne =>self.fail; =>divides);
        }
        let [has_copy] = self.labels();
        asm!(self
            ; cmp ebp, 1; je =>has_copy
            ; mov rcx, pos; mov rdx, rbp; call ->common_prefix; cmp rax, rbp; jne =>no_copy
            // Each further copy equals the one before it.
            ; =>has_copy
            ; mov rbx, pos; lea rcx, [pos + rbp]; mov rdx, len; sub rdx, rcx
            ; imul rax, rbp, run.max as i32 - 1; cmp rdx, rax; cmova rdx, rax
            ; call ->common_prefix; add rax, rbp
        );
    }

    fn measure_unary(&mut self, Unary { unit, cache }: Unary) {
        let ([measure, known], set) = (self.labels(), Ranges::of_unit(unit.into()));
        asm!(self
            ; mov eax, [regs + slot(cache + 1)]; cmp pos, rax; jae =>measure
            ; cmp r9d, [regs + slot(cache)]; jae =>known
            ; =>measure; mov rbx, pos; xor edx, edx
        );
        self.skip(&set, Direction::Backward, RDX, None);
        asm!(self; mov [regs + slot(cache)], r9d; mov rdx, pos; mov pos, rbx);
        self.skip(&set, Direction::Forward, LEN, None);
        asm!(self; lea eax, [pos + 1]; mov [regs + slot(cache + 1)], eax; sub pos, rdx);
        self.burn_for_scan(POS);
        // The cache outlives an attempt, so the end in it is held to the text.
        asm!(self; mov pos, rbx; =>known; sub rax, 1; cmp rax, len; cmova rax, len; sub rax, pos);
    }

    pub fn give_back_copy(&mut self, address: usize, run: &BackrefLoop) {
        if run.is_possessive {
            return;
        }
        let [again] = self.labels();
        self.load_capture(run.source, self.fail, self.fail);
        self.load_bound(RBX);
        asm!(self; =>again; mov rax, pos; sub rax, rbp; jb =>self.fail; cmp rax, rbx; jb =>self.fail; mov pos, rax);
        self.unless_next_in(Direction::Forward, run.next.first_set(1), again);
        self.end_greedily(address);
    }
}
