//! The last pass over the instructions.

use crate::program::{Address, Insn};

/// Replaces a jump by what it leads to where that is possible, and drops jumps to the next instruction.
pub fn straighten(mut insns: Vec<Insn>) -> Vec<Insn> {
    let is_idle = |address: usize, insn: &Insn| matches!(*insn, Insn::Jump(target) if target as usize == address + 1);
    // Jumps only go forward, so going backward finds each target already straightened.
    for address in (0..insns.len()).rev() {
        if let Insn::Jump(target) = insns[address]
            && !is_idle(address, &insns[address])
            && let insn @ (Insn::Jump(_) | Insn::Split { .. } | Insn::Match | Insn::Fail) = &insns[target as usize]
        {
            insns[address] = insn.clone();
        }
    }
    let mut kept = 0;
    let mut new_addresses = Vec::with_capacity(insns.len());
    for (address, insn) in insns.iter().enumerate() {
        new_addresses.push(kept);
        kept += Address::from(!is_idle(address, insn));
    }
    let mut addresses = 0..;
    insns.retain_mut(|insn| {
        let keep = !is_idle(addresses.next().unwrap_or_default(), insn);
        insn.for_each_target(|target| *target = new_addresses[*target as usize]);
        keep
    });
    insns
}
