//! The last pass over the instructions.

use crate::regex::code::{Address, Op};

/// Replaces a jump by what it leads to where that is possible, and drops jumps to the next instruction.
pub fn straighten(mut ops: Vec<Op>) -> Vec<Op> {
    let is_idle = |address: usize, op: &Op| matches!(*op, Op::Jump(target) if target as usize == address + 1);
    // Jumps only go forward, so going backward finds each target already straightened.
    for address in (0..ops.len()).rev() {
        if let Op::Jump(target) = ops[address]
            && !is_idle(address, &ops[address])
            && let op @ (Op::Jump(_) | Op::Fork { .. } | Op::Accept | Op::Fail) = &ops[target as usize]
        {
            ops[address] = op.clone();
        }
    }
    let mut kept = 0;
    let mut new_addresses = Vec::with_capacity(ops.len());
    for (address, op) in ops.iter().enumerate() {
        new_addresses.push(kept);
        kept += Address::from(!is_idle(address, op));
    }
    let mut addresses = 0..;
    ops.retain_mut(|op| {
        let keep = !is_idle(addresses.next().unwrap_or_default(), op);
        op.for_each_target(|target| *target = new_addresses[*target as usize]);
        keep
    });
    ops
}
