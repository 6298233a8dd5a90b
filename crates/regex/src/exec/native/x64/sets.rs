//! Tests for membership of a set, on one unit or on a vector of them.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use crate::ir::{FirstSet, Ranges};
use crate::prefilter::scan_plan::VectorTest;
use crate::syntax::Direction;

use super::assembler::{Assembler, LEN, POS, Purpose, RAX, TEXT};

/// A register with the position from which on a run counts as long, and where to go once it has got there.
pub type Watch = Option<(u8, DynamicLabel)>;

impl Assembler<'_> {
    /// Goes to the label if `when` says whether the unit in `eax` is a member. Changes `rax` and `rcx`.
    pub fn branch_on_unit(&mut self, set: &Ranges, when: bool, label: DynamicLabel) {
        let complement = set.complement(self.wide);
        let (set, when) =
            if complement.as_slice().len() < set.as_slice().len() { (&complement, !when) } else { (set, when) };
        match *set.as_slice() {
            [] if when => {}
            [] => asm!(self; jmp =>label),
            [(low, high)] => {
                if low > 0 {
                    asm!(self; sub eax, low.into());
                }
                asm!(self; cmp eax, (high - low).into());
                if when { asm!(self; jbe =>label) } else { asm!(self; ja =>label) }
            }
            [.., (low, high)] => {
                let purpose = Purpose::Members(set.clone());
                if high <= 0xFF || (low <= 0x100 && high == u16::MAX) {
                    let table = self.table(purpose, || (0..=0x100).map(|unit| set.contains(unit).into()).collect());
                    self.clamp_unit();
                    asm!(self; cmp BYTE [data + rax + table], 1);
                    if when { asm!(self; je =>label) } else { asm!(self; jne =>label) }
                } else {
                    let table = self.table(purpose, || bytemuck::cast_slice(&set.bits::<1024>()).to_vec());
                    asm!(self; mov ecx, eax; shr ecx, 5; mov ecx, [data + rcx * 4 + table]; bt ecx, eax);
                    if when { asm!(self; jc =>label) } else { asm!(self; jnc =>label) }
                }
            }
        }
    }

    /// Makes 256 of any higher unit in `eax`. Changes `rcx`.
    pub fn clamp_unit(&mut self) {
        if self.wide {
            asm!(self; mov ecx, 0x100; cmp eax, ecx; cmova eax, ecx);
        }
    }

    /// The same for what lies next to the position. The edge of the text is a member if `has_edge`.
    pub fn branch_on_neighbour(
        &mut self,
        side: Direction,
        set: &Ranges,
        has_edge: bool,
        when: bool,
        label: DynamicLabel,
    ) {
        let [otherwise] = self.labels();
        self.load_neighbour(side, if has_edge == when { label } else { otherwise });
        self.branch_on_unit(set, when, label);
        asm!(self; =>otherwise);
    }

    /// Goes to the label unless what lies next to the position is in the first set.
    pub fn unless_next_in(&mut self, side: Direction, first: FirstSet, label: DynamicLabel) {
        let set = Ranges::covering(first, self.wide);
        if !first.meets(FirstSet::EDGE) || set != Ranges::everything(self.wide) {
            self.branch_on_neighbour(side, &set, first.meets(FirstSet::EDGE), false, label);
        }
    }

    /// Loads a vector of units, from `offset` after the position in a text that begins at `base`.
    pub fn load_vector(&mut self, into: u8, base: u8, offset: i32) {
        if self.wide {
            asm!(self; vmovdqu Ry(into), [Rq(base) + pos * 2 + 2 * offset]);
        } else {
            asm!(self; vmovdqu Ry(into), [Rq(base) + pos + offset]);
        }
    }

    /// Marks the lanes in which two vectors hold the same unit, in the first.
    pub fn compare_vectors(&mut self, into: u8, other: u8) {
        if self.wide {
            asm!(self; vpcmpeqw Ry(into), Ry(into), Ry(other));
        } else {
            asm!(self; vpcmpeqb Ry(into), Ry(into), Ry(other));
        }
    }

    /// A vector with this unit in every lane.
    pub fn splat(&mut self, unit: u16) -> i32 {
        self.constant(if self.wide { unit.to_le_bytes().repeat(16) } else { vec![unit as u8; 32] })
    }

    /// Looks each byte of `ymm(index)` up in a table of sixteen.
    pub fn look_up(&mut self, into: u8, table: [u8; 16], index: u8) {
        let table = self.constant(table.repeat(2));
        asm!(self; vmovdqu Ry(into), [data + table]; vpshufb Ry(into), Ry(into), Ry(index));
    }

    /// Marks in `ymm1` the lanes of `ymm0` that pass, or those that do not if it returns true. Of a wide lane only the
    /// low byte counts. Changes `ymm0` to `ymm3`.
    pub fn test_vector(&mut self, test: &VectorTest) -> bool {
        match test {
            &VectorTest::Unit { unit, ignored } => {
                if ignored != 0 {
                    let ignored = self.splat(ignored);
                    asm!(self; vpor ymm0, ymm0, [data + ignored]);
                }
                self.compare_range(1, unit, unit);
                false
            }
            VectorTest::Compare { ranges, inverted } => {
                if ranges.as_slice().is_empty() {
                    asm!(self; vpxor ymm1, ymm1, ymm1);
                }
                for (index, &(low, high)) in ranges.as_slice().iter().enumerate() {
                    self.compare_range(if index == 0 { 1 } else { 2 }, low, high);
                    if index > 0 {
                        asm!(self; vpor ymm1, ymm1, ymm2);
                    }
                }
                *inverted
            }
            VectorTest::Table(set) => {
                // The low half of a byte picks a row, in which the high half picks a bit. Bytes from 0x80 on have rows
                // of their own, and a shuffle gives zero for them.
                let bits = set.bits::<4>();
                let inverted = bits[2..] == [!0; 2];
                let mut rows = [[0; 16]; 2];
                for unit in (0..256).filter(|unit| (bits[unit / 64] >> (unit % 64) & 1 != 0) != inverted) {
                    rows[unit >> 7][unit & 15] |= 1 << (unit >> 4 & 7);
                }
                if self.wide {
                    let highest = self.splat(0xFF);
                    asm!(self; vpminuw ymm0, ymm0, [data + highest]);
                }
                self.look_up(1, rows[0], 0);
                if rows[1] != [0; 16] {
                    let sign = self.constant(vec![0x80; 32]);
                    asm!(self; vpxor ymm3, ymm0, [data + sign]);
                    self.look_up(2, rows[1], 3);
                    asm!(self; vpor ymm1, ymm1, ymm2);
                }
                let nibble = self.constant(vec![15; 32]);
                asm!(self; vpsrlw ymm3, ymm0, 4; vpand ymm3, ymm3, [data + nibble]);
                self.look_up(2, std::array::from_fn(|half| 1 << (half & 7)), 3);
                asm!(self; vpand ymm1, ymm1, ymm2; vpcmpeqb ymm1, ymm1, ymm2);
                inverted
            }
        }
    }

    fn compare_range(&mut self, into: u8, low: u16, high: u16) {
        let (first, span) = (self.splat(low), (low < high).then(|| self.splat(high - low)));
        match (span, self.wide) {
            (None, false) => asm!(self; vpcmpeqb Ry(into), ymm0, [data + first]),
            (None, true) => asm!(self; vpcmpeqw Ry(into), ymm0, [data + first]),
            (Some(span), false) => asm!(self; vpsubb ymm3, ymm0, [data + first]; vpminub Ry(into), ymm3, [data + span]),
            (Some(span), true) => asm!(self; vpsubw ymm3, ymm0, [data + first]; vpminuw Ry(into), ymm3, [data + span]),
        }
        if span.is_some() {
            self.compare_vectors(into, 3);
        }
    }

    /// Leaves in `eax` a bit for each marked lane of a vector, at the lane's offset in bytes, and sets the zero flag.
    pub fn lane_bits(&mut self, vector: u8, inverted: bool) {
        // `vpmovmskb eax, ymm`, whose operands dynasm wrongly wants to be of one size.
        self.code.extend([0xC4, if vector < 8 { 0xE1 } else { 0xC1 }, 0x7D, 0xD7, 0xC0 | vector & 7]);
        if inverted {
            asm!(self; not eax);
        }
        if self.wide { asm!(self; and eax, 0x5555_5555) } else { asm!(self; test eax, eax) }
    }

    /// Moves the position up to the first unit whose bit is in `eax`. Forward the vector began at the position, and
    /// backward it ended there.
    pub fn advance_to_lane(&mut self, direction: Direction) {
        match direction {
            Direction::Forward => asm!(self; tzcnt eax, eax),
            Direction::Backward => asm!(self; lzcnt eax, eax),
        }
        if self.wide {
            asm!(self; shr eax, 1);
        }
        self.advance_by(RAX, direction);
    }

    /// Goes to the label unless the position has yet to reach the one in the register.
    pub fn if_reached(&mut self, direction: Direction, limit: u8, label: DynamicLabel) {
        match direction {
            Direction::Forward => asm!(self; cmp pos, Rq(limit); jae =>label),
            Direction::Backward => asm!(self; cmp pos, Rq(limit); jbe =>label),
        }
    }

    /// Takes the position back to the one in the register, if it has passed that.
    pub fn stop_at(&mut self, direction: Direction, limit: u8) {
        match direction {
            Direction::Forward => asm!(self; cmp pos, Rq(limit); cmova pos, Rq(limit)),
            Direction::Backward => asm!(self; cmp pos, Rq(limit); cmovb pos, Rq(limit)),
        }
    }

    /// The position in the watch's register may lie outside the text.
    fn watch(&mut self, direction: Direction, watch: Watch) {
        match (watch, direction) {
            (Some((far, label)), Direction::Forward) => asm!(self; cmp pos, Rq(far); jge =>label),
            (Some((far, label)), Direction::Backward) => asm!(self; cmp pos, Rq(far); jle =>label),
            (None, _) => {}
        }
    }

    /// Passes members one at a time, as far as the position in `limit`, which lies within the text.
    pub fn skip_singly(&mut self, set: &Ranges, direction: Direction, limit: u8, watch: Watch) {
        let [again, done] = self.labels();
        asm!(self; =>again);
        self.watch(direction, watch);
        self.if_reached(direction, limit, done);
        self.load_unit(RAX, TEXT, POS, -(direction as i32));
        self.branch_on_unit(set, false, done);
        self.advance(POS, direction, 1);
        asm!(self; jmp =>again; =>done);
    }

    /// The same, a vector at a time where the text has room for one. Changes `rax`, `rcx` and `ymm0` to `ymm3`.
    pub fn skip(&mut self, set: &Ranges, direction: Direction, limit: u8, watch: Watch) {
        let strangers = set.complement(self.wide);
        if strangers.as_slice().is_empty() {
            asm!(self; mov pos, Rq(limit));
            return self.watch(direction, watch);
        } else if set.as_slice().is_empty() {
            return;
        }
        let ([next, vector, singly, done], lanes) = (self.labels(), self.lanes());
        let test = VectorTest::new(&strangers, self.wide);
        asm!(self; jmp =>vector; =>next);
        self.advance(POS, direction, lanes);
        if limit != LEN {
            self.stop_at(direction, limit);
            self.if_reached(direction, limit, done);
        }
        self.watch(direction, watch);
        asm!(self; =>vector);
        match direction {
            Direction::Forward => asm!(self; lea rax, [pos + lanes]; cmp rax, len; ja =>singly),
            Direction::Backward => asm!(self; cmp pos, lanes; jb =>singly),
        }
        self.load_vector(0, TEXT, -lanes * direction as i32);
        let inverted = self.test_vector(&test);
        self.lane_bits(1, inverted);
        asm!(self; jz =>next);
        self.advance_to_lane(direction);
        if limit != LEN {
            self.stop_at(direction, limit);
        }
        let is_exact = test.accepted(self.wide) == strangers;
        if is_exact {
            asm!(self; jmp =>done);
        }
        asm!(self; =>singly);
        self.skip_singly(set, direction, limit, watch.filter(|_| !is_exact));
        asm!(self; =>done);
    }
}
