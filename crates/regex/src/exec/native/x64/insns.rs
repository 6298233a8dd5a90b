//! The code for each instruction. It runs on into the next instruction's unless it jumps.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use crate::exec::vm::Thread;
use crate::ir::{CharSet, FirstSet, Ranges, Register, Table};
use crate::program::{Address, Insn, Repetition, Switch};
use crate::syntax::{Assertion, Class, Direction, ECMASCRIPT_WORD};
use crate::text::LF;

use super::assembler::{Assembler, Bound, Deferral, POS, RAX, RBP, RBX, RDX, TEXT, local, slot};

/// A longer literal is compared in a loop.
const INLINE_LITERAL: usize = 64;

impl Assembler<'_> {
    pub fn insn(&mut self, address: usize) {
        let (program, fail) = (self.program, self.fail);
        let insn = &program.insns[address];
        // These have been assembled with the instruction before them.
        if !matches!(insn, Insn::GiveBack(_) | Insn::TakeMore(_)) {
            asm!(self; =>self.insns[address]);
        }
        match *insn {
            Insn::Match => asm!(self; jmp ->accept),
            Insn::Fail => asm!(self; jmp =>fail),
            Insn::Unit(unit) => self.pass_one(&Ranges::of_unit(unit), Direction::Forward),
            Insn::UnitBehind(unit) => self.pass_one(&Ranges::of_unit(unit), Direction::Backward),
            Insn::Set(ref members) => self.pass_member(&members.set, Direction::Forward),
            Insn::SetBehind(ref members) => self.pass_member(&members.set, Direction::Backward),
            Insn::CapturedSet(pair, ref members) => {
                self.pass_member(&members.set, Direction::Forward);
                asm!(self; lea eax, [pos - 1]; mov [regs + slot(pair)], eax; mov [regs + slot(pair + 1)], r9d);
            }
            Insn::Literal(direction, ref bytes) => self.literal(direction, bytes),
            Insn::Peek { side, negated, ref members } => {
                let set = self.sets.ranges(&members.set);
                self.branch_on_neighbour(side, &set, false, negated, fail);
            }
            Insn::Assert(assertion) => self.assert(assertion),

            Insn::SetRun { min, ref members } => {
                self.pass_longest(address, &Repetition::at_least(min as usize, &members.set))
            }
            Insn::CapturedSetRun { pair, min, ref members } => {
                self.pass_longest(address, &Repetition::at_least(min as usize, &members.set));
                asm!(self; mov [regs + slot(pair)], ebx; mov [regs + slot(pair + 1)], r9d);
            }
            Insn::Possessive(ref run) => self.pass_longest(address, run),
            Insn::Greedy(ref run) => self.greedy(address, run),
            Insn::Lazy(ref run) => self.lazy(address, run),
            Insn::GiveBack(_) | Insn::TakeMore(_) => {}
            Insn::TableLoop(ref table) => self.table_loop(table),

            Insn::Backref(backref) | Insn::PlainBackref(backref) => {
                self.compare_with_capture(backref, fail);
                self.advance_by(RBP, backref.direction);
            }
            Insn::NotBackref(backref) => {
                self.compare_with_capture(backref, self.insns[address + 1]);
                asm!(self; jmp =>fail);
            }
            Insn::BackrefLoop(ref run) => self.backref_loop(address, run),
            Insn::GiveBackCopy(ref run) => self.give_back_copy(address, run),

            Insn::Save(register) => asm!(self; mov [regs + slot(register)], r9d),
            Insn::SaveUndoably(register) => self.set(register, POS),
            Insn::Push { stack, from } => {
                self.load_between(from, RBX, RBP);
                self.push_capture(stack);
            }
            Insn::PushWidth { direction, stack, width } => {
                asm!(self; mov edx, width as i32);
                self.push_passed(stack, direction);
            }
            Insn::Pop(stack) => self.pop_capture(stack),
            Insn::Transfer { push, pop, from } => self.transfer(push, pop, from),
            Insn::Zero(counter) => {
                asm!(self; xor edx, edx);
                self.set(counter, RDX);
            }
            Insn::Count(counter) => {
                asm!(self; mov edx, [regs + slot(counter)]; add edx, 1);
                self.set(counter, RDX);
            }
            Insn::Uncount(counter) => {
                asm!(self; mov edx, [regs + slot(counter)]; sub edx, 1; jb =>fail);
                self.set(counter, RDX);
            }
            Insn::BulkUpdate(direction, ref update) => self.bulk_update(direction, update),

            Insn::Jump(target) => self.jump(address, target),
            Insn::Split { side, first, second, ref viable } => self.split(address, side, [first, second], viable),
            Insn::Switch(ref switch) => self.switch(switch),
            Insn::Bounds { counter, min, max, body, exit } => {
                self.check_fuel(address);
                asm!(self
                    ; mov eax, [regs + slot(counter)]
                    ; cmp eax, min as i32; jb =>self.insns[body as usize]
                    ; cmp eax, max as i32; je =>self.insns[exit as usize]
                );
            }
            Insn::ExitIfEmpty { save, counter, min, exit } => asm!(self
                ; cmp r9d, [regs + slot(save)]; jne =>self.insns[address + 1]
                ; cmp DWORD [regs + slot(counter)], min as i32; jae =>self.insns[exit as usize]
            ),
            Insn::JumpIfUnset { is_stack: false, group, target } => {
                asm!(self; cmp DWORD [regs + slot(group)], 0; je =>self.insns[target as usize]);
            }
            Insn::JumpIfUnset { is_stack: true, group, target } => {
                self.load_top(group, self.insns[target as usize]);
                asm!(self; sub ebx, ebp; cmp ebx, 2; je =>self.insns[target as usize]);
            }

            Insn::BeginAtomic(register) => self.begin_atomic(register),
            Insn::Try { register, otherwise } => {
                self.begin_atomic(register);
                self.push_backtrack(otherwise as usize, None);
            }
            Insn::Cut(register) => self.cut(register),
            Insn::CutAndReturn(register) => {
                self.cut(register);
                self.check_fuel(address);
                asm!(self; mov r9d, [regs + slot(register + 1)]);
            }
            Insn::CutAndFail(register) => {
                self.cut(register);
                asm!(self; jmp =>fail);
            }

            Insn::Memo(ref point, on_success) => self.memo(address, point, on_success),
            Insn::Remember => self.remember(),
            Insn::Succeed(register) => {
                let interpreter = self.defer(Deferral { address, position: POS, bound: Bound::None });
                self.count_choices();
                asm!(self; cmp eax, [regs + slot(register)]; jne =>interpreter);
            }
        }
    }

    fn pass_member(&mut self, set: &CharSet, direction: Direction) {
        let set = self.sets.ranges(set);
        self.pass_one(&set, direction);
    }

    fn pass_one(&mut self, set: &Ranges, direction: Direction) {
        self.branch_on_neighbour(direction, set, false, false, self.fail);
        self.advance(POS, direction, 1);
    }

    fn literal(&mut self, direction: Direction, bytes: &[u8]) {
        let (size, units) = (bytes.len() as i32, bytes.len() as i32 / self.width());
        self.need_units(direction, units);
        self.load_address(RBX, POS);
        let origin = -size * direction as i32;
        // Four bytes at a time. The last four may overlap those before, and no literal is shorter.
        if bytes.len() <= INLINE_LITERAL {
            for offset in (0..size).step_by(4).map(|offset| offset.min(size - 4)) {
                let word = i32::from_le_bytes(std::array::from_fn(|index| bytes[offset as usize + index]));
                asm!(self; cmp DWORD [rbx + origin + offset], word; jne =>self.fail);
            }
        } else {
            let (table, [again]) = (self.constant(bytes.to_vec()), self.labels());
            asm!(self
                ; sub fuel, size >> 6; xor ecx, ecx; mov edx, size - 4
                ; =>again
                ; cmp rcx, rdx; cmova rcx, rdx
                ; mov eax, [rbx + rcx + origin]; cmp eax, [data + rcx + table]; jne =>self.fail
                ; add rcx, 4; cmp rcx, size; jb =>again
            );
        }
        self.advance(POS, direction, units);
    }

    fn assert(&mut self, assertion: Assertion) {
        let ([holds, after_word], fail, lf) = (self.labels(), self.fail, Ranges::of_unit(LF));
        match assertion {
            Assertion::Start => asm!(self; test pos, pos; jnz =>fail),
            Assertion::End => asm!(self; cmp pos, len; jne =>fail),
            Assertion::EndOrFinalLf => {
                asm!(self; lea rax, [pos + 1]; cmp rax, len; jb =>fail; ja =>holds);
                self.load_unit(RAX, TEXT, POS, 0);
                self.branch_on_unit(&lf, false, fail);
            }
            Assertion::LineStart => self.branch_on_neighbour(Direction::Backward, &lf, true, false, fail),
            Assertion::LineEnd => self.branch_on_neighbour(Direction::Forward, &lf, true, false, fail),
            Assertion::SearchStart => asm!(self; cmp pos, thread => Thread.search_start; jne =>fail),
            Assertion::Boundary { negated, ecmascript } => {
                let word = match ecmascript {
                    true => Ranges::new(ECMASCRIPT_WORD.iter().copied()),
                    false => self.sets.ranges(&CharSet::of_class(&Class::name_characters(), self.wide)),
                };
                self.branch_on_neighbour(Direction::Backward, &word, false, true, after_word);
                self.branch_on_neighbour(Direction::Forward, &word, false, negated, fail);
                asm!(self; jmp =>holds; =>after_word);
                self.branch_on_neighbour(Direction::Forward, &word, false, !negated, fail);
            }
        }
        asm!(self; =>holds);
    }

    fn jump(&mut self, address: usize, target: Address) {
        if target as usize != address + 1 {
            asm!(self; jmp =>self.insns[target as usize]);
        }
    }

    fn split(&mut self, address: usize, side: Direction, [first, second]: [Address; 2], viable: &Table) {
        if first.min(second) as usize <= address {
            self.check_fuel(address);
        }
        let (first_set, second_set) = (viable.first_set(1), viable.first_set(2));
        // An instruction that looks at the neighbour at once can be left to fail by itself.
        use Insn::{Literal, Match, Set, SetBehind, Switch, Unit, UnitBehind};
        let other = &self.program.insns[second as usize];
        if !matches!(other, Match | Unit(_) | UnitBehind(_) | Set(_) | SetBehind(_) | Literal(..) | Switch(_)) {
            self.unless_next_in(side, first_set | second_set, self.fail);
        }
        self.unless_next_in(side, first_set, self.insns[second as usize]);
        if first_set.meets(second_set) {
            if !first_set.is_within(second_set) {
                self.unless_next_in(side, second_set, self.insns[first as usize]);
            }
            self.push_backtrack(second as usize, None);
        }
        self.jump(address, first);
    }

    fn switch(&mut self, switch: &Switch) {
        let target = |entry| switch.target(entry).unwrap_or(self.program.fail_address() as Address);
        let at_edge = FirstSet::EDGE.entries().fold(self.fail, |_, edge| self.insns[target(edge) as usize]);
        let table = self.constant(FirstSet::UNITS.entries().map(target).flat_map(Address::to_le_bytes).collect());
        self.load_neighbour(switch.side, at_edge);
        self.clamp_unit();
        asm!(self; sub fuel, 1; mov eax, [data + rax * 4 + table]; jmp QWORD [data + rax * 8]);
    }

    /// Into `rax`.
    fn count_choices(&mut self) {
        asm!(self; mov rax, choice; sub rax, [rsp + local::CHOICES]; shr rax, 4);
    }

    fn begin_atomic(&mut self, register: Register) {
        self.count_choices();
        asm!(self; mov [regs + slot(register)], eax; mov [regs + slot(register + 1)], r9d);
    }

    fn cut(&mut self, register: Register) {
        asm!(self; mov r11d, [regs + slot(register)]; shl choice, 4; add choice, [rsp + local::CHOICES]);
    }
}
