//! The loop over the starts of a search.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use crate::exec::vm::Thread;
use crate::prefilter::scan_plan::{BucketTest, ScanPlan, Stretch, Test, Tests};
use crate::prefilter::{Prefixes, StartFilter};
use crate::program::Readout;
use crate::syntax::Direction;
use crate::text::lanes::Probe;

use super::assembler::{Assembler, POS, RAX, TEXT, local, slot};

impl Assembler<'_> {
    /// It runs on into the first instruction.
    pub fn next_start(&mut self, filter: &StartFilter, plan: Option<&ScanPlan>) {
        let [attempt, again, singly] = self.labels();
        if self.program.direction == Direction::Backward {
            asm!(self
                ; mov pos, thread => Thread.high
                ; =>again; cmp pos, thread => Thread.low; jbe ->exhausted; sub pos, 1
            );
            self.unless_admitted(filter, again);
            return asm!(self; mov thread => Thread.high, pos; mov thread => Thread.start, pos);
        }
        match plan {
            Some(plan) => self.scan(filter, plan, singly, attempt),
            None => asm!(self; mov pos, thread => Thread.low; jmp =>singly),
        }
        asm!(self; =>again; add pos, 1; =>singly; cmp pos, thread => Thread.high; jae ->exhausted);
        if let Some(prefixes) = filter.prefixes() {
            self.skip_to_prefix(prefixes, singly);
        }
        self.unless_admitted(filter, again);
        asm!(self; =>attempt; mov thread => Thread.start, pos; lea rax, [pos + 1]; mov thread => Thread.low, rax);
    }

    /// Stops at a match, or notes it in the batch and searches on from `rbx`: its end, or one further if it is empty.
    pub fn accept(&mut self, filter: &StartFilter, has_candidates: bool) {
        asm!(self; ->accept:);
        if !self.program.can_batch() {
            return asm!(self; jmp ->matched);
        }
        asm!(self
            ; mov rax, thread => Thread.batched; cmp rax, thread => Thread.batch_limit; jae ->matched
            ; mov rdx, thread => Thread.start; xor ebx, ebx; cmp rdx, pos; sete bl; add rbx, pos
            ; mov rcx, [rsp + local::BATCH]; lea rcx, [rcx + rax * 8]; mov [rcx], edx; mov [rcx + 4], r9d
            ; add rax, 1 + self.program.readouts.len() as i32; mov thread => Thread.batched, rax
        );
        for (readout, offset) in self.program.readouts.iter().zip((8..).step_by(8)) {
            if let Readout::Pair(start) = *readout {
                asm!(self; mov eax, [regs + slot(start)]; mov edx, [regs + slot(start + 1)]);
                asm!(self; mov [rcx + offset], eax; mov [rcx + offset + 4], edx);
            }
        }
        asm!(self; mov thread => Thread.low, rbx; mov thread => Thread.first, rbx; mov choice, [rsp + local::CHOICES]);
        if has_candidates {
            // Those inside the match go. The one at its end may have been left out because of the run before it.
            asm!(self; mov rcx, rbx; sub rcx, [rsp + local::BLOCK]);
            if self.wide {
                asm!(self; add ecx, ecx);
            }
            asm!(self
                ; mov eax, [rsp + local::CANDIDATES]; shr eax, cl; or eax, filter.leading_run.is_some().into(); shl eax, cl
                ; xor edx, edx; cmp rbx, [rsp + local::BLOCK_END]; cmovae eax, edx; mov [rsp + local::CANDIDATES], eax
            );
        }
        asm!(self; jmp =>self.fail);
    }

    /// Moves on to a start that [`Prefixes::admits`], or else goes to the label from as far as it can look.
    fn skip_to_prefix(&mut self, prefixes: &Prefixes, again: DynamicLabel) {
        let [next, admitted] = self.labels();
        let bits = self.constant(bytemuck::cast_slice(&prefixes.bits).into());
        let masks = self.constant(bytemuck::cast_slice(&prefixes.masks).into());
        // `rdx` is the first start that is not to be tried, or from which on eight bytes cannot be read.
        asm!(self
            ; lea rdx, [len + 1 - 8 / self.width()]; cmp pos, rdx; jge =>admitted
            ; cmp rdx, thread => Thread.high; cmova rdx, thread => Thread.high
            ; mov rbx, QWORD Prefixes::FACTOR as i64
            ; =>next
        );
        for mask in (masks..).step_by(8).take(prefixes.masks.len()) {
            if self.wide {
                asm!(self; mov rax, [text + pos * 2]);
            } else {
                asm!(self; mov rax, [text + pos]);
            }
            asm!(self
                ; and rax, [data + mask]; imul rax, rbx; shr rax, prefixes.shift as i8
                ; mov ecx, eax; shr ecx, 6; mov rcx, [data + rcx * 8 + bits]; bt rcx, rax; jc =>admitted
            );
        }
        asm!(self; add pos, 1; cmp pos, rdx; jb =>next; jmp =>again; =>admitted);
    }

    /// Goes to the label if the position's neighbours rule it out.
    fn unless_admitted(&mut self, filter: &StartFilter, label: DynamicLabel) {
        self.unless_next_in(self.program.direction, filter.neighbours.first_set(1), label);
        self.unless_next_in(self.program.direction.opposite(), filter.neighbours.first_set(2), label);
        if let Some(run) = &filter.leading_run {
            let ([admitted], set) = (self.labels(), self.sets.ranges(&run.0));
            asm!(self; cmp pos, thread => Thread.first; je =>admitted);
            self.branch_on_neighbour(Direction::Backward, &set, false, true, label);
            asm!(self; =>admitted);
        }
    }

    /// Finds a vector's worth of starts at a time, and keeps those that it has not tried yet for the next failure.
    /// The first start is looked at on its own, as are those too near the text's start; `tail` takes those at its end.
    fn scan(&mut self, filter: &StartFilter, plan: &ScanPlan, tail: DynamicLabel, attempt: DynamicLabel) {
        let [take, refill, skip, head, next, vector, block] = self.labels();
        let ((behind, ahead), lanes) = (plan.offsets(self.lanes()), self.lanes());
        asm!(self
            ; mov eax, [rsp + local::CANDIDATES]; test eax, eax; jz =>refill
            ; mov pos, [rsp + local::BLOCK]
            ; =>take; blsr ecx, eax; mov [rsp + local::CANDIDATES], ecx
        );
        self.advance_to_lane(Direction::Forward);
        asm!(self
            ; cmp pos, thread => Thread.high; jb =>attempt; jmp ->exhausted
            ; =>refill
            ; mov rdx, thread => Thread.high; mov pos, thread => Thread.low
            ; cmp pos, [rsp + local::BLOCK_END]; cmovb pos, [rsp + local::BLOCK_END]
            ; cmp pos, rdx; jae ->exhausted
            ; cmp pos, thread => Thread.first; je =>head; cmp pos, -behind; jae =>vector
            ; =>head
        );
        self.unless_admitted(filter, skip);
        asm!(self
            ; jmp =>attempt
            ; =>skip; add pos, 1; cmp pos, rdx; jae ->exhausted; cmp pos, -behind; jb =>head; jmp =>vector
            // From here on `rdx` is also held to the first start, perhaps negative, for which the vectors do not fit.
            ; =>vector; lea rax, [len + 1 - ahead - lanes]; cmp rax, rdx; cmovl rdx, rax
        );
        match plan.tests.probes().filter(|_| plan.is_sparse) {
            Some(probes) => self.skip_blocks(probes, block),
            None => asm!(self; jmp =>block),
        }
        asm!(self; =>next; add pos, lanes; =>block; cmp pos, rdx; jge =>tail);
        match &plan.tests {
            Tests::Alternatives(alternatives) => self.test_alternatives(alternatives),
            Tests::Buckets(tests) => self.test_buckets(tests),
        }
        if let Some(stretch) = &plan.stretch {
            self.test_stretch(stretch);
        }
        asm!(self
            ; jz =>next
            ; mov [rsp + local::BLOCK], pos; lea rcx, [pos + lanes]; mov [rsp + local::BLOCK_END], rcx; jmp =>take
        );
    }

    /// Passes four vectors at a time below `rdx` while no start in them has both probes, and then goes to the label.
    fn skip_blocks(&mut self, probes: [(i32, Probe); 2], done: DynamicLabel) {
        let ([again], lanes) = (self.labels(), self.lanes());
        let probes = &probes[..if probes[0].0 == probes[1].0 { 1 } else { 2 }];
        for ((_, probe), register) in probes.iter().zip([6, 8]) {
            let (unit, ignored) = (self.splat(probe.unit), self.splat(probe.ignored));
            asm!(self; vmovdqu Ry(register), [data + unit]; vmovdqu Ry(register + 1), [data + ignored]);
        }
        let pass_block = |this: &mut Self| {
            asm!(this; lea rax, [pos + 3 * lanes]; cmp rax, rdx; jge =>done; vpxor ymm5, ymm5, ymm5);
            for shift in (0..4).map(|vector| vector * lanes) {
                for (&(offset, probe), (into, register)) in probes.iter().zip([(0, 6), (1, 8)]) {
                    this.load_vector(into, TEXT, offset + shift);
                    if probe.ignored != 0 {
                        asm!(this; vpor Ry(into), Ry(into), Ry(register + 1));
                    }
                    this.compare_vectors(into, register);
                }
                if probes.len() > 1 {
                    asm!(this; vpand ymm0, ymm0, ymm1);
                }
                asm!(this; vpor ymm5, ymm5, ymm0);
            }
            this.lane_bits(5, false);
            asm!(this; jnz =>done; add pos, 4 * lanes);
        };
        pass_block(self);
        // A step back into what has been passed, so that the first probe's vectors do not span cache lines.
        self.load_address(RAX, POS);
        asm!(self; add eax, probes[0].0 * self.width(); and eax, 31; shr eax, self.wide.into(); sub pos, rax; =>again);
        pass_block(self);
        asm!(self; jmp =>again);
    }

    /// These two leave the candidates in `eax`, and set the zero flag.
    fn test_alternatives(&mut self, alternatives: &[Vec<Test>]) {
        for (index, tests) in alternatives.iter().enumerate() {
            let passing = if index == 0 { 5 } else { 4 };
            if tests.is_empty() {
                asm!(self; vpcmpeqb Ry(passing), Ry(passing), Ry(passing));
            }
            for (rank, test) in tests.iter().enumerate() {
                match (rank, self.test(test)) {
                    (0, false) => asm!(self; vmovdqa Ry(passing), ymm1),
                    (0, true) => asm!(self; vpcmpeqb ymm0, ymm0, ymm0; vpxor Ry(passing), ymm0, ymm1),
                    (_, false) => asm!(self; vpand Ry(passing), ymm1, Ry(passing)),
                    (_, true) => asm!(self; vpandn Ry(passing), ymm1, Ry(passing)),
                }
            }
            if index > 0 {
                asm!(self; vpor ymm5, ymm5, ymm4);
            }
        }
        self.lane_bits(5, false);
    }

    /// Keeps those of the candidates in `eax` from which on the units are members, and sets the zero flag.
    fn test_stretch(&mut self, stretch: &Stretch) {
        asm!(self; mov ebx, eax);
        for offset in [0, self.lanes()] {
            asm!(self; mov ebp, eax);
            self.load_vector(0, TEXT, offset);
            let inverted = self.test_vector(&stretch.test);
            self.lane_bits(1, inverted);
        }
        asm!(self; shl rax, 32; or rax, rbp);
        // Each bit stands for `covered` units, which doubles until it is the length.
        let mut covered = 1;
        while covered < stretch.len {
            let more = covered.min(stretch.len - covered);
            asm!(self; mov rcx, rax; shr rcx, (more * self.width()) as i8; and rax, rcx);
            covered += more;
        }
        asm!(self; and eax, ebx);
    }

    /// As [`Assembler::test_vector`].
    fn test(&mut self, test: &Test) -> bool {
        match test {
            Test::Set(offset, test) => {
                self.load_vector(0, TEXT, *offset);
                self.test_vector(test)
            }
            Test::Twins(twins) => {
                self.load_vector(0, TEXT, twins.offsets[0]);
                self.load_vector(1, TEXT, twins.offsets[1]);
                if twins.ignores_case {
                    let case = self.splat(0x20);
                    asm!(self; vpor ymm0, ymm0, [data + case]; vpor ymm1, ymm1, [data + case]);
                }
                self.compare_vectors(1, 0);
                false
            }
        }
    }

    fn test_buckets(&mut self, tests: &[BucketTest]) {
        let nibble = self.constant(vec![15; 32]);
        asm!(self; vpcmpeqb ymm5, ymm5, ymm5);
        for test in tests {
            self.load_vector(0, TEXT, test.offset);
            asm!(self; vpsrlw ymm1, ymm0, 4; vpand ymm0, ymm0, [data + nibble]; vpand ymm1, ymm1, [data + nibble]);
            self.look_up(2, test.halves[0], 0);
            self.look_up(3, test.halves[1], 1);
            asm!(self; vpand ymm2, ymm2, ymm3; vpand ymm5, ymm5, ymm2);
        }
        asm!(self; vpxor ymm0, ymm0, ymm0; vpcmpeqb ymm5, ymm5, ymm0);
        self.lane_bits(5, true);
    }
}
