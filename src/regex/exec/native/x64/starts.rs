//! The loop over the starts of a search. It runs on into the first instruction.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use crate::regex::prefilter::StartFilter;
use crate::regex::syntax::Direction;

use super::assembler::{Assembler, TEXT, field, local};
use super::scan_plan::{BucketTest, ScanPlan, Test};

impl Assembler<'_> {
    pub fn next_start(&mut self, filter: &StartFilter, plan: Option<&ScanPlan>) {
        let [attempt, again, singly] = self.labels();
        if self.program.direction == Direction::Backward {
            asm!(self
                ; mov pos, [thread + field::HIGH]
                ; =>again; cmp pos, [thread + field::LOW]; jbe ->exhausted; sub pos, 1
            );
            self.unless_next_in(Direction::Backward, filter.next(), again);
            self.unless_next_in(Direction::Forward, filter.previous(), again);
            return asm!(self; mov [thread + field::HIGH], pos; mov [thread + field::START], pos);
        }
        match plan {
            Some(plan) => self.scan(filter, plan, singly, attempt),
            None => asm!(self; mov pos, [thread + field::LOW]; jmp =>singly),
        }
        asm!(self; =>again; add pos, 1; =>singly; cmp pos, [thread + field::HIGH]; jae ->exhausted);
        self.unless_admitted(filter, again);
        asm!(self; =>attempt; mov [thread + field::START], pos; lea rax, [pos + 1]; mov [thread + field::LOW], rax);
    }

    /// Goes to the label if the position's neighbours rule it out.
    fn unless_admitted(&mut self, filter: &StartFilter, label: DynamicLabel) {
        self.unless_next_in(Direction::Forward, filter.next(), label);
        self.unless_next_in(Direction::Backward, filter.previous(), label);
        if let Some(run) = filter.leading_run() {
            let ([admitted], set) = (self.labels(), self.sets.ranges(run));
            asm!(self; cmp pos, [rsp + local::FIRST]; je =>admitted);
            self.branch_on_neighbour(Direction::Backward, &set, false, true, label);
            asm!(self; =>admitted);
        }
    }

    /// Finds a vector's worth of starts at a time, and keeps those that it has not tried yet for the next failure.
    /// The first start is looked at on its own, as are those too near the text's start; `tail` takes those at its end.
    fn scan(&mut self, filter: &StartFilter, plan: &ScanPlan, tail: DynamicLabel, attempt: DynamicLabel) {
        let [take, refill, skip, head, next, vector] = self.labels();
        let ((behind, ahead), lanes) = (plan.offsets(), self.lanes());
        asm!(self
            ; mov eax, [rsp + local::CANDIDATES]; test eax, eax; jz =>refill
            ; mov pos, [rsp + local::BLOCK]
            ; =>take; blsr ecx, eax; mov [rsp + local::CANDIDATES], ecx
        );
        self.advance_to_lane(Direction::Forward);
        asm!(self
            ; cmp pos, [thread + field::HIGH]; jb =>attempt; jmp ->exhausted
            ; =>refill
            ; mov rdx, [thread + field::HIGH]; mov pos, [thread + field::LOW]
            ; cmp pos, [rsp + local::BLOCK_END]; cmovb pos, [rsp + local::BLOCK_END]
            ; cmp pos, rdx; jae ->exhausted
            ; cmp pos, [rsp + local::FIRST]; je =>head; cmp pos, -behind; jae =>vector
            ; =>head
        );
        self.unless_admitted(filter, skip);
        asm!(self
            ; jmp =>attempt
            ; =>skip; add pos, 1; cmp pos, rdx; jae ->exhausted; cmp pos, -behind; jb =>head; jmp =>vector
            ; =>next; add pos, lanes; cmp pos, rdx; jae ->exhausted
            ; =>vector; lea rax, [pos + ahead + lanes]; cmp rax, len; ja =>tail
        );
        match plan {
            ScanPlan::Alternatives(alternatives) => self.test_alternatives(alternatives),
            ScanPlan::Buckets(tests) => self.test_buckets(tests),
        }
        asm!(self
            ; jz =>next
            ; mov [rsp + local::BLOCK], pos; lea rcx, [pos + lanes]; mov [rsp + local::BLOCK_END], rcx; jmp =>take
        );
    }

    /// These two leave the candidates in `eax`, and set the zero flag.
    fn test_alternatives(&mut self, alternatives: &[Vec<Test>]) {
        for (index, tests) in alternatives.iter().enumerate() {
            let passing = if index == 0 { 5 } else { 4 };
            asm!(self; vpcmpeqb Ry(passing), Ry(passing), Ry(passing));
            for test in tests {
                if self.test(test) {
                    asm!(self; vpandn Ry(passing), ymm1, Ry(passing));
                } else {
                    asm!(self; vpand Ry(passing), ymm1, Ry(passing));
                }
            }
            if index > 0 {
                asm!(self; vpor ymm5, ymm5, ymm4);
            }
        }
        self.lane_bits(5, false);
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
