//! Loops over a set. Between its parts, `rbx` holds the nearest end of a greedy run, or the furthest of a lazy one.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use crate::ir::{Ranges, Register, Source};
use crate::prefilter::scan_plan::VectorTest;
use crate::program::{FollowingBackref, Insn, Repetition, Scanner};
use crate::syntax::Direction;

use super::assembler::{Assembler, Bound, Deferral, LEN, POS, RAX, RBP, RBX, RCX, RDX, TEXT, local, slot};
use super::sets::Watch;

/// Up to this many units are tested one by one.
const SHORT: usize = 4;
/// With this many ends left to try, it pays to leave the run to the interpreter, if that looks for divisors or for a copy.
const ENDS_FOR_DIVISORS: i32 = 16;
const ENDS_FOR_COPY: i32 = 96;

/// A copy that comes right after a forward run, of a group in a pair of registers that is not empty.
#[derive(Clone, Copy)]
struct NextCopy {
    pair: Register,
    is_closed: bool,
}

impl NextCopy {
    fn of(run: &Repetition) -> Option<Self> {
        let FollowingBackref { source: Source::Pair(pair), gap: 0, is_closed, may_be_empty: false } = run.backref?
        else {
            return None;
        };
        let is_sought =
            run.direction == Direction::Forward && run.stride == 1 && run.set.only().is_none() && run.filled.is_none();
        is_sought.then_some(Self { pair, is_closed })
    }
}

/// No text is longer, so a count can be cut down to this.
fn clamped(units: usize) -> i32 {
    units.min(i32::MAX as usize) as i32
}

impl Assembler<'_> {
    /// Passes exactly this many members, or fails.
    pub fn pass_exactly(&mut self, set: &Ranges, direction: Direction, count: usize) {
        if count > i32::MAX as usize {
            return asm!(self; jmp =>self.fail);
        } else if count == 0 {
            return;
        }
        let count = count as i32;
        self.need_units(direction, count);
        if count as usize <= SHORT {
            for index in 0..count {
                self.load_unit(RAX, TEXT, POS, if direction == Direction::Forward { index } else { -1 - index });
                self.branch_on_unit(set, false, self.fail);
            }
            return self.advance(POS, direction, count);
        }
        asm!(self; mov rdx, pos; sub fuel, count >> 6);
        self.advance(RDX, direction, count);
        self.skip(set, direction, RDX, None);
        asm!(self; cmp pos, rdx; jne =>self.fail);
    }

    /// Loads into `rdx` how many units the run may take, whatever they are.
    fn load_allowance(&mut self, run: &Repetition) {
        asm!(self; mov edx, clamped(run.max));
        if let Some(counter) = run.budget {
            asm!(self
                ; mov eax, [regs + slot(counter)]; imul rax, rax, clamped(run.stride); cmp rdx, rax; cmova rdx, rax
            );
        }
    }

    /// Turns a number of units in the register into the position that far on, or the edge of the text.
    fn position_after(&mut self, register: u8, direction: Direction) {
        match direction {
            Direction::Forward => asm!(self; add Rq(register), pos; cmp Rq(register), len; cmova Rq(register), len),
            Direction::Backward => {
                asm!(self; cmp Rq(register), pos; cmova Rq(register), pos; neg Rq(register); add Rq(register), pos);
            }
        }
    }

    /// Loads into `rax` how far the position has come from the one in the register.
    pub fn load_distance(&mut self, from: u8, direction: Direction) {
        match direction {
            Direction::Forward => asm!(self; mov rax, pos; sub rax, Rq(from)),
            Direction::Backward => asm!(self; mov rax, Rq(from); sub rax, pos),
        }
    }

    /// Divides `eax`. Changes `rcx` and `rdx`.
    fn divide(&mut self, divisor: usize) {
        match u32::try_from(divisor) {
            Ok(divisor) if divisor.is_power_of_two() => asm!(self; shr eax, divisor.ilog2() as i8),
            Ok(divisor) => asm!(self; xor edx, edx; mov ecx, divisor as i32; div ecx),
            Err(_) => asm!(self; xor eax, eax),
        }
    }

    /// Sets a watch, in a register, for the run that begins at the position to get long.
    fn watch_length(&mut self, run: &Repetition, register: u8, deferral: Deferral) -> Watch {
        let long = i32::try_from(self.program.long_run).ok().filter(|_| run.is_open_ended)?;
        asm!(self; lea Rq(register), [pos + if run.direction == Direction::Forward { long } else { -long }]);
        Some((register, self.defer(deferral)))
    }

    /// Leaves the choice of the next end to the interpreter, if that has a better way and `rbx` is far enough.
    fn defer_far_ends(&mut self, address: usize, run: &Repetition) {
        // A lazy run does not know how far its members reach.
        let may_go_far = !run.is_lazy || matches!(run.scanner, Scanner::Everything | Scanner::AllBut(_));
        let ends = match run.backref {
            _ if run.filled.is_some() => ENDS_FOR_DIVISORS,
            Some(_) if may_go_far && run.stride == 1 && run.set.only().is_none() && NextCopy::of(run).is_none() => {
                ENDS_FOR_COPY
            }
            _ => return,
        };
        let (bound, side) = match run.is_lazy {
            true => (Bound::DistanceTo(RBX, run.direction), run.direction.opposite()),
            false => (Bound::In(RBX), run.direction),
        };
        let interpreter = self.defer(Deferral { address, position: POS, bound });
        self.load_distance(RBX, side);
        asm!(self; cmp rax, ends; jae =>interpreter);
    }

    /// Passes as much of the run as it may, or fails. Leaves its start in `rbx`.
    pub fn pass_longest(&mut self, address: usize, run: &Repetition) {
        let (set, direction) = (self.sets.ranges(&run.set), run.direction);
        let is_plain = run.budget.is_none() && run.copies == 0;
        asm!(self; mov rbx, pos);
        if run.min > i32::MAX as usize || (is_plain && run.min == run.max) {
            return self.pass_exactly(&set, direction, run.min);
        }
        if run.min > 0 {
            self.branch_on_neighbour(direction, &set, false, false, self.fail);
        }
        // A run of every unit takes no measuring, so only its failures are worth remembering.
        let has_choice = matches!(self.program.insns[address], Insn::Greedy(_));
        let is_watched = !matches!(run.scanner, Scanner::Everything) || (has_choice && run.remembers_failures);
        let deferral = Deferral { address, position: RBX, bound: Bound::None };
        let watch = is_watched.then(|| self.watch_length(run, RBP, deferral)).flatten();
        if run.is_open_ended && direction == Direction::Forward {
            self.skip(&set, direction, LEN, watch);
        } else {
            self.load_allowance(run);
            if run.copies > 0 {
                asm!(self; imul rax, rdx, clamped(run.copies); add rdx, rax);
            }
            self.position_after(RDX, direction);
            if run.max <= SHORT {
                self.skip_singly(&set, direction, RDX, None)
            } else {
                self.skip(&set, direction, RDX, watch)
            }
        }
        self.load_distance(RBX, direction);
        self.burn_for_scan(RAX);
        if run.copies > 0 || run.stride > 1 {
            self.divide((run.copies + 1) * run.stride);
            asm!(self; imul eax, eax, clamped(run.stride); mov pos, rbx);
            self.advance_by(RAX, direction);
        }
        if run.min > 1 || (run.min == 1 && !is_plain) {
            asm!(self; cmp rax, clamped(run.min); jb =>self.fail);
        }
    }

    /// The code of a `Greedy` and of the `GiveBack` after it.
    pub fn greedy(&mut self, address: usize, run: &Repetition) {
        let ([shorter, found], direction) = (self.labels(), run.direction);
        let (next, back) = (run.next.first_set(1), direction.opposite());
        let backref = NextCopy::of(run);
        self.pass_longest(address, run);
        self.advance(RBX, direction, clamped(run.min));
        if backref.is_some() {
            asm!(self; add pos, 1; jmp =>shorter);
        } else {
            self.unless_next_in(direction, next, shorter);
            asm!(self; jmp =>found);
        }
        asm!(self; =>self.insns[address + 1]);
        self.load_bound(RBX);
        if run.remembers_failures {
            let interpreter = self.defer(Deferral { address: address + 1, position: POS, bound: Bound::In(RBX) });
            asm!(self; test ebx, ebx; js =>interpreter);
        }
        asm!(self; =>shorter);
        self.defer_far_ends(address + 1, run);
        if let Some(backref) = backref {
            self.seek_copy_backward(backref);
        } else if run.stride == 1 {
            let ([ends], hopeless) = (self.labels(), Ranges::covering(!next, self.wide));
            self.if_reached(back, RBX, self.fail);
            if !run.set.possible().is_within(next) {
                self.load_unit(RAX, TEXT, POS, -(back as i32));
                self.branch_on_unit(&hopeless, false, ends);
                self.skip(&hopeless, back, RBX, None);
                self.if_reached(back, RBX, self.fail);
            }
            asm!(self; =>ends);
            self.advance(POS, back, 1);
        } else {
            self.if_reached(back, RBX, self.fail);
            self.advance(POS, back, clamped(run.stride));
            self.unless_next_in(direction, next, shorter);
        }
        asm!(self; =>found);
        self.end_greedily(address + 1);
    }

    /// Pushes a choice for the instruction at `retry`, unless the position has come down to `rbx`.
    pub fn end_greedily(&mut self, retry: usize) {
        asm!(self; cmp pos, rbx; je =>self.insns[retry + 1]);
        self.push_backtrack(retry, Some(RBX));
    }

    /// The code of a `Lazy` and of the `TakeMore` after it.
    pub fn lazy(&mut self, address: usize, run: &Repetition) {
        let ([more, seek], set, direction) = (self.labels(), self.sets.ranges(&run.set), run.direction);
        self.load_allowance(run);
        asm!(self; mov rbx, rdx);
        if run.copies > 0 {
            asm!(self; mov rax, len; sub rax, pos);
            self.divide(run.copies + 1);
            asm!(self; cmp rbx, rax; cmova rbx, rax);
        }
        asm!(self; cmp rbx, clamped(run.min); jb =>self.fail);
        self.position_after(RBX, direction);
        self.pass_exactly(&set, direction, run.min);
        asm!(self; jmp =>seek; =>self.insns[address + 1]);
        self.load_bound(RBX);
        self.position_after(RBX, direction);
        asm!(self; =>more; sub fuel, 1);
        self.defer_far_ends(address + 1, run);
        self.load_distance(RBX, direction.opposite());
        asm!(self; cmp rax, clamped(run.stride); jb =>self.fail);
        self.pass_exactly(&set, direction, run.stride);
        asm!(self; =>seek);
        let hopeless = set.intersection(&Ranges::covering(!run.next.first_set(1), self.wide));
        match NextCopy::of(run) {
            _ if run.stride > 1 => {}
            Some(backref) => self.seek_copy_forward(backref, &set),
            None if hopeless.as_slice().is_empty() => {}
            None => {
                asm!(self; mov rbp, pos);
                // It has passed a unit by then, so the end in `rbp` was of no use.
                let bound = Bound::DistanceTo(RBX, direction);
                let watch = self.watch_length(run, RDX, Deferral { address: address + 1, position: RBP, bound });
                self.skip(&hopeless, direction, RBX, watch);
                self.load_distance(RBP, direction);
                self.burn_for_scan(RAX);
            }
        }
        self.unless_next_in(direction, run.next.first_set(1), more);
        self.load_distance(RBX, direction.opposite());
        self.push_backtrack(address + 1, Some(RAX));
    }

    /// Picks up to four units of the capture that has to follow, for vectors to look for. Each is in a register from
    /// `ymm4` on, and the registers returned hold the text's address shifted by its offset. `rax` is the last offset.
    fn load_probes(&mut self, backref: NextCopy) -> &'static [u8] {
        let bases: &[u8] = if backref.is_closed { &[TEXT, RCX, RDX, RBP] } else { &[TEXT] };
        asm!(self; mov [rsp + local::SPILL], rbx);
        if backref.is_closed {
            self.load_capture(Source::Pair(backref.pair), self.fail, self.fail);
            asm!(self; jz =>self.fail; sub ebp, 1; mov edx, ebp; shr edx, 1; lea ecx, [rdx + 1]; shr ecx, 1);
            asm!(self; lea edx, [rbp + rdx]; shr edx, 1; cmp ecx, ebp; cmova ecx, ebp; mov eax, ebp);
        } else {
            asm!(self; mov ebx, [regs + slot(backref.pair)]; cmp rbx, len; jae =>self.fail; xor eax, eax);
        }
        for (&base, vector) in bases.iter().zip(4..) {
            if base != TEXT {
                self.load_address(base, base);
            }
            if self.wide {
                asm!(self; vpbroadcastw Ry(vector), WORD [Rq(base) + rbx * 2]);
            } else {
                asm!(self; vpbroadcastb Ry(vector), BYTE [Rq(base) + rbx]);
            }
        }
        asm!(self; mov rbx, [rsp + local::SPILL]);
        bases
    }

    /// Marks in `ymm8` the lanes, from `offset` after the position, at which all the probes are found.
    fn test_probes(&mut self, bases: &[u8], offset: i32) {
        for (&base, vector) in bases.iter().zip(4..) {
            let into = if base == TEXT { 8 } else { 9 };
            self.load_vector(into, base, offset);
            self.compare_vectors(into, vector);
            if base != TEXT {
                asm!(self; vpand ymm8, ymm8, ymm9);
            }
        }
    }

    /// Compares the unit at an offset from the position with the first probe, and leaves it in `eax`.
    fn test_first_probe(&mut self, offset: i32) {
        self.load_unit(RAX, TEXT, POS, offset);
        asm!(self; vmovd ecx, xmm4);
        if self.wide { asm!(self; cmp ax, cx) } else { asm!(self; cmp al, cl) }
    }

    /// Moves to the highest position below this one, and not below `rbx`, at which a copy may start. Or fails.
    /// The position may be one past the end of the text, since it is only a bound.
    fn seek_copy_backward(&mut self, backref: NextCopy) {
        let ([next, vector, singly, found], lanes) = (self.labels(), self.lanes());
        let bases = self.load_probes(backref);
        asm!(self
            ; neg rax; add rax, len; cmp pos, rax; cmova pos, rax; jmp =>vector
            ; =>next; sub pos, lanes; sub fuel, 1
            ; =>vector; cmp pos, rbx; jbe =>self.fail; cmp pos, lanes; jb =>singly
        );
        self.test_probes(bases, -lanes);
        self.lane_bits(8, false);
        asm!(self; jz =>next);
        self.advance_to_lane(Direction::Backward);
        asm!(self; cmp pos, rbx; jbe =>self.fail; sub pos, 1; jmp =>found; =>singly; cmp pos, rbx; jbe =>self.fail; sub pos, 1);
        self.test_first_probe(0);
        asm!(self; jne =>singly; =>found);
    }

    /// Passes members, no further than `rbx`, until a copy may start.
    fn seek_copy_forward(&mut self, backref: NextCopy, set: &Ranges) {
        let ([next, vector, singly, done], lanes) = (self.labels(), self.lanes());
        let strangers = VectorTest::new(&set.complement(self.wide), self.wide);
        let bases = self.load_probes(backref);
        asm!(self
            // The last position at which the vectors fit.
            ; neg rax; lea rax, [rax + len - lanes]; mov [rsp + local::SPILL], rax; jmp =>vector
            ; =>next; add pos, lanes; sub fuel, 1
            ; =>vector; cmp pos, rbx; jae =>done; cmp pos, [rsp + local::SPILL]; jg =>singly
        );
        self.test_probes(bases, 0);
        self.load_vector(0, TEXT, 0);
        let inverted = self.test_vector(&strangers);
        if inverted {
            asm!(self; vpandn ymm1, ymm8, ymm1)
        } else {
            asm!(self; vpor ymm1, ymm1, ymm8)
        }
        self.lane_bits(1, inverted);
        asm!(self; jz =>next);
        self.advance_to_lane(Direction::Forward);
        asm!(self; jmp =>done; =>singly; cmp pos, rbx; jae =>done);
        self.test_first_probe(0);
        asm!(self; je =>done);
        self.branch_on_unit(set, false, done);
        asm!(self; add pos, 1; sub fuel, 1; jmp =>singly; =>done);
        self.stop_at(Direction::Forward, RBX);
    }
}
