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
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};
use foldhash::HashMap;

use crate::exec::vm::{Choice, Stop, Thread, Undo, Vm};
use crate::ir::{Ranges, Register, SetCache};
use crate::program::Program;
use crate::syntax::{Direction, Folding};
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

/// What the code returns, by number. With the last it leaves the instruction at the thread's address to the interpreter.
pub const STOPS: [Option<Stop>; 4] = [Some(Stop::Matched), Some(Stop::Exhausted), Some(Stop::OutOfFuel), None];

/// An instruction for the interpreter to run, and the registers that hold its position and its choice's bound.
pub struct Deferral {
    pub address: usize,
    pub position: u8,
    pub bound: Bound,
}

pub enum Bound {
    None,
    In(u8),
    /// How far it is to the position in this register.
    DistanceTo(u8, Direction),
}

#[repr(C)]
pub struct Memory {
    pub registers: *mut u32,
    pub choices: *mut Choice,
    pub trail: *mut Undo,
    pub memo: *mut u64,
    pub batch: *mut Span,
    pub data: *const u8,
}

/// What the code takes for granted, and so what has to be checked before it runs.
#[derive(Debug)]
pub struct Needs {
    pub program: u64,
    pub wide: bool,
    pub fail_address: usize,
    pub registers: usize,
    pub memo_rows: usize,
    pub columns: usize,
    /// How many places in the code push on a stack.
    pub pushes: usize,
}

/// What a table of the data is for.
#[derive(PartialEq, Eq, Hash)]
pub enum Purpose {
    Members(Ranges),
    Lowercase(Folding),
}

pub struct Assembler<'a> {
    pub program: &'a Program,
    pub wide: bool,
    pub needs: Needs,
    pub code: VecAssembler<X64Relocation>,
    /// It begins with room for the address of each instruction's code.
    pub data: Vec<u8>,
    pub sets: SetCache,
    /// A label for each instruction.
    pub insns: Vec<DynamicLabel>,
    /// Backtracks.
    pub fail: DynamicLabel,
    /// Offsets into the data.
    constants: HashMap<Vec<u8>, i32>,
    tables: HashMap<Purpose, i32>,
    /// Labels that pause the search, and the address at which each resumes.
    pauses: Vec<(DynamicLabel, usize)>,
    deferrals: Vec<(DynamicLabel, Deferral)>,
}

/// The offset of a program's register from `regs`.
pub fn slot(register: Register) -> i32 {
    4 * register as i32
}

fn append(data: &mut Vec<u8>, bytes: &[u8]) -> i32 {
    data.resize(data.len().next_multiple_of(32), 0);
    data.extend(bytes);
    (data.len() - bytes.len()) as i32
}

impl<'a> Assembler<'a> {
    pub fn new(program: &'a Program, wide: bool) -> Self {
        let &Program { id, registers, memo_rows, .. } = program;
        let (fail_address, columns) = (program.fail_address(), program.readouts.len());
        let needs = Needs { program: id, wide, fail_address, registers, memo_rows, columns, pushes: 0 };
        let mut code = VecAssembler::new(0);
        let insns: Vec<_> = program.insns.iter().map(|_| code.new_dynamic_label()).collect();
        let (fail, data) = (code.new_dynamic_label(), vec![0; 8 * insns.len()]);
        let (sets, constants, tables, pauses, deferrals) = Default::default();
        Self { program, wide, needs, code, data, sets, insns, fail, constants, tables, pauses, deferrals }
    }

    pub fn size(&self) -> usize {
        self.code.offset().0 + self.data.len()
    }

    pub fn labels<const N: usize>(&mut self) -> [DynamicLabel; N] {
        std::array::from_fn(|_| self.code.new_dynamic_label())
    }

    /// The offset from `data` of a table with these bytes.
    pub fn constant(&mut self, bytes: Vec<u8>) -> i32 {
        *self.constants.entry(bytes).or_insert_with_key(|bytes| append(&mut self.data, bytes))
    }

    /// The same for a table that is dear to make, and so is known by its purpose.
    pub fn table(&mut self, purpose: Purpose, make: impl FnOnce() -> Vec<u8>) -> i32 {
        *self.tables.entry(purpose).or_insert_with(|| append(&mut self.data, &make()))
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

    /// Moves the position by as many units as the register says.
    pub fn advance_by(&mut self, units: u8, direction: Direction) {
        if direction == Direction::Forward { asm!(self; add pos, Rq(units)) } else { asm!(self; sub pos, Rq(units)) }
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

    /// A label that leaves an instruction to the interpreter.
    pub fn defer(&mut self, deferral: Deferral) -> DynamicLabel {
        let [label] = self.labels();
        self.deferrals.push((label, deferral));
        label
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
        self.needs.pushes += 1;
    }

    /// Loads the bound of the choice that was just popped. Nothing pauses in between, so it is still in place.
    pub fn load_bound(&mut self, into: u8) {
        asm!(self; mov Rd(into), [choice + 12]);
    }

    pub fn prologue(&mut self) {
        asm!(self
            ; push rbx; push rbp; push r12; push r13; push r14; push r15; sub rsp, local::SIZE
            ; mov len, rdx
            ; mov regs, rcx => Memory.registers
            ; mov trail, rcx => Memory.trail
            ; mov data, rcx => Memory.data
            ; mov rax, rcx => Memory.memo; mov [rsp + local::MEMO], rax
            ; mov rax, rcx => Memory.batch; mov [rsp + local::BATCH], rax
            ; mov rax, rcx => Memory.choices; mov [rsp + local::CHOICES], rax
            ; mov choice, thread => Thread.choices; shl choice, 4; add choice, rax
            ; mov trailed, thread => Thread.trail
            ; mov fuel, thread => Thread.fuel
            ; mov pos, thread => Thread.position
            ; mov rax, thread => Thread.low; mov [rsp + local::BLOCK_END], rax
            ; mov DWORD [rsp + local::CANDIDATES], 0
            ; mov rax, thread => Thread.address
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
            asm!(self; =>label; mov ecx, address as i32; jmp ->pause);
        }
        for (label, Deferral { address, position, bound }) in std::mem::take(&mut self.deferrals) {
            asm!(self; =>label; mov pos, Rq(position));
            match bound {
                Bound::None => {}
                Bound::In(register) => asm!(self; mov thread => Thread.bound, Rq(register)),
                Bound::DistanceTo(register, direction) => {
                    self.load_distance(register, direction.opposite());
                    asm!(self; mov thread => Thread.bound, rax);
                }
            }
            asm!(self; mov ecx, address as i32; mov eax, 3; jmp ->leave);
        }
        asm!(self
            ; ->pause:; mov eax, 2; jmp ->leave
            ; ->exhausted:; mov eax, 1; jmp >stopped
            ; ->matched:; xor eax, eax
            ; stopped:; mov ecx, self.program.fail_address() as i32
            ; ->leave:; mov thread => Thread.address, rcx
            ; mov thread => Thread.position, pos
            ; mov thread => Thread.fuel, fuel
            ; mov thread => Thread.trail, trailed
            ; sub choice, [rsp + local::CHOICES]; shr choice, 4; mov thread => Thread.choices, choice
            ; vzeroupper
            ; add rsp, local::SIZE; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret
        );
    }
}
