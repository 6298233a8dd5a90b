//! The lookarounds and atomic groups of a program, each of which ends with a cut.

use std::ops::Range;

use foldhash::HashSet;

use crate::ir::Register;

use super::insn::{Address, Insn};

pub struct Scope {
    /// From after the instruction that begins it, up to and with its cut.
    pub addresses: Range<Address>,
    /// Nothing is left of it but whether it has succeeded: neither a position nor a capture.
    pub is_bare_test: bool,
}

pub struct Scopes {
    /// The first is the whole program.
    scopes: Vec<Scope>,
    /// For each instruction, the index of the innermost.
    innermost: Vec<usize>,
}

impl Scopes {
    pub fn new(insns: &[Insn]) -> Self {
        let of_loop = |insn: &Insn| match *insn {
            Insn::Bounds { counter: register, .. } | Insn::ExitIfEmpty { save: register, .. } => Some(register),
            _ => None,
        };
        let of_loops: HashSet<Register> = insns.iter().filter_map(of_loop).collect();
        let mut scopes = vec![Scope { addresses: 0..insns.len() as Address, is_bare_test: false }];
        let (mut innermost, mut outer, mut current, mut last_update) = (Vec::new(), Vec::new(), 0, None);
        for (address, insn) in (0..).zip(insns) {
            innermost.push(current);
            match insn {
                Insn::BeginAtomic(_) | Insn::Try { .. } => {
                    outer.push(std::mem::replace(&mut current, scopes.len()));
                    scopes.push(Scope { addresses: address + 1..address + 1, is_bare_test: false });
                }
                Insn::Cut(_) | Insn::CutAndReturn(_) | Insn::CutAndFail(_) => {
                    let scope = &mut scopes[std::mem::replace(&mut current, outer.pop().unwrap_or(0))];
                    scope.addresses.end = address + 1;
                    scope.is_bare_test = matches!(insn, Insn::CutAndFail(_))
                        || (matches!(insn, Insn::CutAndReturn(_)) && last_update < Some(scope.addresses.start));
                }
                Insn::SaveUndoably(register) | Insn::Zero(register) | Insn::Count(register)
                    if of_loops.contains(register) => {}
                Insn::Save(_) | Insn::CapturedSet(..) | Insn::CapturedSetRun { .. } => last_update = Some(address),
                // Every other change to a group goes on the trail.
                _ if insn.most_pushes().1 > 0 => last_update = Some(address),
                _ => {}
            }
        }
        Self { scopes, innermost }
    }

    pub fn around(&self, address: usize) -> &Scope {
        &self.scopes[self.innermost[address]]
    }

    pub fn is_top_level(&self, address: usize) -> bool {
        self.innermost[address] == 0
    }
}
