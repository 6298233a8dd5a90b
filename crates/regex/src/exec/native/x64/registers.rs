//! The instructions that change registers, the trail and the memo table.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use crate::ir::{BulkUpdate, Effect, Register, Stride};
use crate::program::{Address, MemoPoint, TableLoop};
use crate::syntax::Direction;

use super::assembler::{Assembler, POS, RAX, RBP, RBX, RDX, TEXT, local, slot};

impl Assembler<'_> {
    /// Sets a program's register undoably, and leaves the trail's new entry at `[trail + rcx * 8]`. Changes `rax`.
    pub fn set(&mut self, register: Register, value: u8) {
        asm!(self
            ; lea rcx, [trailed + trailed]
            ; mov DWORD [trail + rcx * 8], register as i32
            ; mov eax, [regs + slot(register)]; mov [trail + rcx * 8 + 4], eax
            ; mov [regs + slot(register)], Rd(value)
            ; add trailed, 1; sub fuel, 1
        );
        self.needs.pushes += 1;
    }

    /// Pushes the capture from `ebx` to `ebp`.
    pub fn push_capture(&mut self, stack: Register) {
        asm!(self; lea edx, [trailed + 1]);
        self.set(stack, RDX);
        asm!(self; mov [trail + rcx * 8 + 8], ebx; mov [trail + rcx * 8 + 12], ebp);
    }

    /// Pops a capture into `ebx` and `ebp`, or fails.
    pub fn pop_capture(&mut self, stack: Register) {
        self.load_top(stack, self.fail);
        asm!(self; mov edx, [trail + rax * 8 - 12]);
        self.set(stack, RDX);
    }

    /// Loads the top capture of a stack into `ebx` and `ebp`. Its entry ends at `[trail + rax * 8]`.
    pub fn load_top(&mut self, stack: Register, if_empty: dynasmrt::DynamicLabel) {
        asm!(self
            ; mov eax, [regs + slot(stack)]; add rax, rax; jz =>if_empty
            ; mov ebx, [trail + rax * 8 - 8]; mov ebp, [trail + rax * 8 - 4]
        );
    }

    /// Loads the position and the one in `from` into two registers, the lower into the first.
    pub fn load_between(&mut self, from: Register, low: u8, high: u8) {
        asm!(self
            ; mov Rd(low), [regs + slot(from)]; mov Rq(high), pos
            ; cmp Rq(low), pos; cmova Rq(high), Rq(low); cmova Rq(low), pos
        );
    }

    /// Pushes the units just passed, whose number is in `edx`.
    pub fn push_passed(&mut self, stack: Register, direction: Direction) {
        match direction {
            Direction::Forward => asm!(self; mov rbp, pos; mov rbx, pos; sub rbx, rdx),
            Direction::Backward => asm!(self; mov rbx, pos; lea rbp, [pos + rdx]),
        }
        self.push_capture(stack);
    }

    pub fn transfer(&mut self, push: Register, pop: Register, from: Register) {
        let [not_after, overlaps, done] = self.labels();
        self.pop_capture(pop);
        self.load_between(from, RAX, RDX);
        asm!(self
            ; cmp eax, ebp; jb =>not_after
            ; mov ebx, ebp; mov ebp, eax; jmp =>done
            ; =>not_after; cmp edx, ebx; ja =>overlaps
            ; mov ebp, edx; jmp =>done
            ; =>overlaps; cmp ebx, eax; cmovb ebx, eax; cmp ebp, edx; cmova ebp, edx
            ; =>done
        );
        self.push_capture(push);
    }

    pub fn bulk_update(&mut self, direction: Direction, update: &BulkUpdate) {
        let [done] = self.labels();
        asm!(self; cmp r9d, [regs + slot(update.from)]; je =>done);
        match update.stride {
            Stride::Fixed(stride) => asm!(self; mov ebp, stride as i32),
            // A copy has been passed, so the group has a capture, and that is not empty.
            Stride::LengthOf(source) => {
                self.load_capture(source, done, done);
                asm!(self; test ebp, ebp; jz =>done);
            }
        }
        if update.effect == Effect::Push {
            asm!(self; mov edx, ebp);
            self.push_passed(update.group, direction);
            return asm!(self; =>done);
        }
        self.load_between(update.from, RDX, RAX);
        asm!(self; sub eax, edx);
        if !matches!(update.stride, Stride::Fixed(1)) {
            asm!(self; xor edx, edx; div ebp);
        }
        asm!(self; mov edx, [regs + slot(update.group)]);
        if update.effect == Effect::Count {
            asm!(self; add edx, eax)
        } else {
            asm!(self; sub edx, eax)
        }
        self.set(update.group, RDX);
        asm!(self; =>done);
    }

    /// All the counts are lanes of `rbx`.
    pub fn table_loop(&mut self, table: &TableLoop) {
        // A move takes 32 bytes. Only the one that stops lacks `goes_on[1]`, and it tests nothing.
        let moves = (0..=0x100u16).map(|unit| table.move_for(unit));
        let words = moves.flat_map(|step| [step.tested, step.change[0], step.change[1], step.goes_on[0].into()]);
        let moves = self.constant(words.flat_map(u64::to_le_bytes).collect());
        let [again, stop] = self.labels();
        asm!(self; xor ebx, ebx; mov [rsp + local::SPILL], pos);
        for (counter, shift) in table.lanes() {
            asm!(self; mov eax, [regs + slot(counter)]; shl rax, shift as i8; or rbx, rax);
        }
        match table.direction {
            Direction::Forward => asm!(self; mov rbp, len),
            Direction::Backward => asm!(self; xor ebp, ebp),
        }
        asm!(self; cmp pos, rbp; je =>stop; =>again);
        self.load_unit(RAX, TEXT, POS, -(table.direction as i32));
        self.clamp_unit();
        asm!(self
            ; shl eax, 5; mov rcx, [data + rax + moves]; mov rdx, [data + rax + moves + 8]
            ; and rcx, rbx; cmovnz rdx, [data + rax + moves + 16]
            ; or rcx, [data + rax + moves + 24]; jz =>stop
            ; add rbx, rdx
        );
        self.advance(POS, table.direction, 1);
        asm!(self; cmp pos, rbp; jne =>again; =>stop);
        for (counter, shift) in table.lanes() {
            let [unchanged] = self.labels();
            asm!(self; mov rdx, rbx; shr rdx, shift as i8; cmp edx, [regs + slot(counter)]; je =>unchanged);
            self.set(counter, RDX);
            asm!(self; =>unchanged);
        }
        asm!(self; mov rax, pos; sub rax, [rsp + local::SPILL]; mov rbp, rax; neg rbp; cmovs rbp, rax; shl rbp, 4);
        self.burn_for_scan(RBP);
    }

    pub fn memo(&mut self, address: usize, point: &MemoPoint, on_success: Option<Address>) {
        let next = self.insns[address + 2];
        for &start in &point.iteration_starts {
            asm!(self; cmp r9d, [regs + slot(start)]; je =>next);
        }
        asm!(self; xor ebx, ebx);
        for &(counter, highest) in &point.counters {
            asm!(self
                ; imul ebx, ebx, highest as i32 + 1
                ; mov eax, highest as i32; cmp eax, [regs + slot(counter)]; cmova eax, [regs + slot(counter)]
                ; add ebx, eax
            );
        }
        asm!(self; add ebx, point.first_row as i32);
        if let Some(target) = on_success {
            let half = self.program.memo_rows as i32 / 2;
            asm!(self; add ebx, half);
            self.load_memo_word();
            asm!(self; bt rdx, rax; jc =>self.insns[target as usize]; sub ebx, half);
        }
        self.load_memo_word();
        asm!(self; bt rdx, rax; jc =>self.fail);
        self.push_backtrack(address + 1, Some(RBX));
        asm!(self; jmp =>next);
    }

    pub fn remember(&mut self) {
        self.load_bound(RBX);
        self.load_memo_word();
        asm!(self; bts rdx, rax; mov [rcx], rdx; jmp =>self.fail);
    }

    /// For the position and the row in `rbx`: the bit's index in `rax`, its word in `rdx`, and that's address in `rcx`.
    fn load_memo_word(&mut self) {
        asm!(self
            ; imul rax, pos, self.program.memo_rows as i32; add rax, rbx
            ; mov rcx, rax; shr rcx, 6; shl rcx, 3; add rcx, [rsp + local::MEMO]; mov rdx, [rcx]
        );
    }
}
