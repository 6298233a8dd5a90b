//! The frame that all native code shares: its registers, entry and exits, and backtracking.
//!
//! | name | holds |
//! |---|---|
//! | `thread` | the [`Thread`] |
//! | `text`, `len`, `pos` | the text, its length and the position, in units |
//! | `regs` | the program's registers, of 32 bits each |
//! | `choice` | the first free entry of the stack of choices |
//! | `trail`, `trailed` | the trail, and how many entries it has |
//! | `fuel`, `data` | the fuel, and the constant tables |
//!
//! `rax`, `rbx`, `rcx`, `rdx`, `rbp` and the vector registers hold nothing from one instruction to the next.

use std::mem::offset_of;

use dynasmrt::x64::X64Relocation;
use dynasmrt::{AssemblyOffset, DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};
use foldhash::HashMap;

use crate::exec::vm::{Choice, Stop, Thread, Undo, Vm};
use crate::ir::{Ranges, Register, SetCache};
use crate::program::Program;
use crate::syntax::Direction;
use crate::text::Span;

/// Appends machine instructions.
macro_rules! asm {
    ($assembler:ident $($lines:tt)*) => {
        dynasmrt::dynasm!($assembler.code
            ; .arch x64
            ; .alias thread, rdi; .alias text, rsi; .alias len, r8; .alias pos, r9; .alias regs, r10
            ; .alias choice, r11; .alias trailed, r12; .alias trail, r13; .alias fuel, r14; .alias data, r15
            $($lines)*
        )
    };
}

/// The numbers of the machine's registers, for helpers that take one.
pub const RAX: u8 = 0;
pub const RCX: u8 = 1;
pub const RDX: u8 = 2;
pub const RBX: u8 = 3;
pub const RBP: u8 = 5;
pub const TEXT: u8 = 6;
pub const LEN: u8 = 8;
pub const POS: u8 = 9;

/// Offsets of the fields of [`Thread`].
pub mod field {
    use super::{Thread, offset_of};

    pub const ADDRESS: i32 = offset_of!(Thread, address) as i32;
    pub const POSITION: i32 = offset_of!(Thread, position) as i32;
    pub const START: i32 = offset_of!(Thread, start) as i32;
    pub const LOW: i32 = offset_of!(Thread, low) as i32;
    pub const HIGH: i32 = offset_of!(Thread, high) as i32;
    pub const FIRST: i32 = offset_of!(Thread, first) as i32;
    pub const SEARCH_START: i32 = offset_of!(Thread, search_start) as i32;
    pub const CHOICES: i32 = offset_of!(Thread, choices) as i32;
    pub const TRAIL: i32 = offset_of!(Thread, trail) as i32;
    pub const BATCHED: i32 = offset_of!(Thread, batched) as i32;
    pub const BATCH_LIMIT: i32 = offset_of!(Thread, batch_limit) as i32;
    pub const FUEL: i32 = offset_of!(Thread, fuel) as i32;
}

/// Offsets of the local variables from `rsp`.
pub mod local {
    /// The bottom of the stack of choices.
    pub const CHOICES: i32 = 0;
    pub const MEMO: i32 = 8;
    /// The starts that the last vector scan found and that have not been tried, as bits.
    pub const CANDIDATES: i32 = 16;
    /// The positions that it covered.
    pub const BLOCK: i32 = 24;
    pub const BLOCK_END: i32 = 32;
    pub const SPILL: i32 = 40;
    pub const BATCH: i32 = 48;
    pub const SIZE: i32 = 56;
}

// The code spells these layouts out.
const _: () = assert!(size_of::<Choice>() == 16 && offset_of!(Choice, trail) == 8 && offset_of!(Choice, bound) == 12);
const _: () = assert!(size_of::<Undo>() == 16 && offset_of!(Undo, old) == 4 && offset_of!(Undo, capture) == 8);
const _: () = assert!(size_of::<Span>() == 8 && offset_of!(Span, end) == 4);

/// What the code returns, by number.
pub const STOPS: [Stop; 3] = [Stop::Matched, Stop::Exhausted, Stop::OutOfFuel];

#[repr(C)]
pub struct Memory {
    pub registers: *mut u32,
    pub choices: *mut Choice,
    pub trail: *mut Undo,
    pub memo: *mut u64,
    pub batch: *mut Span,
    pub data: *const u8,
}

pub struct Assembled {
    pub code: Vec<u8>,
    /// It begins with room for the address of each entry.
    pub data: Vec<u8>,
    /// Where each instruction's code begins.
    pub entries: Vec<AssemblyOffset>,
}

pub struct Assembler<'a> {
    pub program: &'a Program,
    pub wide: bool,
    pub code: VecAssembler<X64Relocation>,
    pub sets: SetCache,
    /// A label for each instruction.
    pub insns: Vec<DynamicLabel>,
    /// Backtracks.
    pub fail: DynamicLabel,
    /// The offset of the table for each set that needs one.
    pub tables: HashMap<Ranges, i32>,
    data: Vec<u8>,
    constants: HashMap<Vec<u8>, i32>,
    /// Labels that pause the search, and the address at which each resumes.
    pauses: Vec<(DynamicLabel, usize)>,
}

/// The offset of a program's register from `regs`.
pub fn slot(register: Register) -> i32 {
    4 * register as i32
}

impl<'a> Assembler<'a> {
    pub fn new(program: &'a Program, wide: bool) -> Self {
        let mut code = VecAssembler::new(0);
        let insns: Vec<_> = program.insns.iter().map(|_| code.new_dynamic_label()).collect();
        let (fail, data) = (code.new_dynamic_label(), vec![0; 8 * insns.len()]);
        let (sets, constants) = (SetCache::default(), HashMap::default());
        Self { program, wide, code, sets, insns, fail, tables: HashMap::default(), data, constants, pauses: Vec::new() }
    }

    pub fn size(&self) -> usize {
        self.code.offset().0 + self.data.len()
    }

    pub fn finish(self) -> Option<Assembled> {
        let entries = self.insns.iter().map(|&label| self.code.labels().resolve_dynamic(label).ok());
        let entries = entries.collect::<Option<_>>()?;
        Some(Assembled { code: self.code.finalize().ok()?, data: self.data, entries })
    }

    pub fn labels<const N: usize>(&mut self) -> [DynamicLabel; N] {
        std::array::from_fn(|_| self.code.new_dynamic_label())
    }

    /// The offset from `data` of a table with these bytes.
    pub fn constant(&mut self, bytes: Vec<u8>) -> i32 {
        *self.constants.entry(bytes).or_insert_with_key(|bytes| {
            let offset = self.data.len().next_multiple_of(32);
            self.data.resize(offset, 0);
            self.data.extend(bytes);
            offset as i32
        })
    }

    /// Bytes for each unit.
    pub fn width(&self) -> i32 {
        if self.wide { 2 } else { 1 }
    }

    /// Units for each vector.
    pub fn lanes(&self) -> i32 {
        32 / self.width()
    }

    /// Loads the unit that lies `offset` after the one which `base` and `index` name.
    pub fn load_unit(&mut self, into: u8, base: u8, index: u8, offset: i32) {
        if self.wide {
            asm!(self; movzx Rd(into), WORD [Rq(base) + Rq(index) * 2 + 2 * offset]);
        } else {
            asm!(self; movzx Rd(into), BYTE [Rq(base) + Rq(index) + offset]);
        }
    }

    /// Loads the address of a unit of the text.
    pub fn load_address(&mut self, into: u8, index: u8) {
        if self.wide {
            asm!(self; lea Rq(into), [text + Rq(index) * 2]);
        } else {
            asm!(self; lea Rq(into), [text + Rq(index)]);
        }
    }

    /// Loads into `eax` the unit next to the position, or goes to `at_edge`.
    pub fn load_neighbour(&mut self, side: Direction, at_edge: DynamicLabel) {
        match side {
            Direction::Forward => asm!(self; cmp pos, len; jae =>at_edge),
            Direction::Backward => asm!(self; test pos, pos; jz =>at_edge),
        }
        self.load_unit(RAX, TEXT, POS, -(side as i32));
    }

    /// Moves a register that holds a position by a constant.
    pub fn advance(&mut self, register: u8, direction: Direction, units: i32) {
        match direction {
            _ if units == 0 => {}
            Direction::Forward => asm!(self; add Rq(register), units),
            Direction::Backward => asm!(self; sub Rq(register), units),
        }
    }

    /// Fails unless this many units lie on that side of the position.
    pub fn need_units(&mut self, direction: Direction, units: i32) {
        match direction {
            Direction::Forward => asm!(self; lea rax, [pos + units]; cmp rax, len; ja =>self.fail),
            Direction::Backward => asm!(self; cmp pos, units; jb =>self.fail),
        }
    }

    /// Burns a unit of fuel, and pauses if there was none, to resume at this address.
    pub fn check_fuel(&mut self, address: usize) {
        let [pause] = self.labels();
        self.pauses.push((pause, address));
        asm!(self; sub fuel, 1; js =>pause);
    }

    /// Burns the fuel for a scan of as many units as the register says. Vectors make it cheaper than the interpreter's.
    pub fn burn_for_scan(&mut self, units: u8) {
        asm!(self; mov rcx, Rq(units); shr rcx, Vm::SCAN_SHIFT as i8 + 2; sub fuel, rcx);
    }

    /// Pushes a choice for the position, with the bound in this register if it needs one.
    pub fn push_backtrack(&mut self, address: usize, bound: Option<u8>) {
        asm!(self; mov DWORD [choice], address as i32; mov [choice + 4], r9d; mov [choice + 8], r12d);
        if let Some(bound) = bound {
            asm!(self; mov [choice + 12], Rd(bound));
        }
        asm!(self; add choice, 16; sub fuel, 1);
    }

    /// Loads the bound of the choice that was just popped. Nothing pauses in between, so it is still in place.
    pub fn load_bound(&mut self, into: u8) {
        asm!(self; mov Rd(into), [choice + 12]);
    }

    pub fn prologue(&mut self) {
        asm!(self
            ; push rbx; push rbp; push r12; push r13; push r14; push r15; sub rsp, local::SIZE
            ; mov len, rdx
            ; mov regs, [rcx + offset_of!(Memory, registers) as i32]
            ; mov trail, [rcx + offset_of!(Memory, trail) as i32]
            ; mov data, [rcx + offset_of!(Memory, data) as i32]
            ; mov rax, [rcx + offset_of!(Memory, memo) as i32]; mov [rsp + local::MEMO], rax
            ; mov rax, [rcx + offset_of!(Memory, batch) as i32]; mov [rsp + local::BATCH], rax
            ; mov rax, [rcx + offset_of!(Memory, choices) as i32]; mov [rsp + local::CHOICES], rax
            ; mov choice, [thread + field::CHOICES]; shl choice, 4; add choice, rax
            ; mov trailed, [thread + field::TRAIL]
            ; mov fuel, [thread + field::FUEL]
            ; mov pos, [thread + field::POSITION]
            ; mov rax, [thread + field::LOW]; mov [rsp + local::BLOCK_END], rax
            ; mov DWORD [rsp + local::CANDIDATES], 0
            ; mov rax, [thread + field::ADDRESS]
            ; cmp eax, self.program.fail_address() as i32; je =>self.fail
            ; jmp QWORD [data + rax * 8]
        );
    }

    /// Pops a choice and goes there. With none left it runs on into whatever is assembled next.
    pub fn backtrack(&mut self) {
        let [no_choice] = self.labels();
        asm!(self; =>self.fail);
        self.check_fuel(self.program.fail_address());
        asm!(self; cmp choice, [rsp + local::CHOICES]; je =>no_choice; sub choice, 16; mov edx, [choice + 8]);
        self.undo_trail();
        asm!(self; mov r9d, [choice + 4]; mov eax, [choice]; jmp QWORD [data + rax * 8]; =>no_choice; xor edx, edx);
        self.undo_trail();
    }

    /// Undoes the trail down to the length in `rdx`.
    fn undo_trail(&mut self) {
        if self.program.insns.iter().all(|insn| insn.most_pushes().1 == 0) {
            return;
        }
        let [again, done] = self.labels();
        asm!(self
            ; cmp trailed, rdx; jbe =>done
            ; =>again
            ; sub trailed, 1; lea rax, [trailed + trailed]
            ; mov ecx, [trail + rax * 8]; mov eax, [trail + rax * 8 + 4]; mov [regs + rcx * 4], eax
            ; cmp trailed, rdx; ja =>again
            ; =>done
        );
    }

    pub fn epilogue(&mut self) {
        for (label, address) in std::mem::take(&mut self.pauses) {
            asm!(self; =>label; mov eax, address as i32; jmp ->pause);
        }
        asm!(self
            ; ->pause:; mov [thread + field::ADDRESS], rax; mov eax, 2; jmp ->leave
            ; ->exhausted:; mov eax, 1; jmp ->leave
            ; ->matched:; xor eax, eax
            ; ->leave:
            ; mov [thread + field::POSITION], pos
            ; mov [thread + field::FUEL], fuel
            ; mov [thread + field::TRAIL], trailed
            ; sub choice, [rsp + local::CHOICES]; shr choice, 4; mov [thread + field::CHOICES], choice
            ; vzeroupper
            ; add rsp, local::SIZE; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret
        );
    }
}
