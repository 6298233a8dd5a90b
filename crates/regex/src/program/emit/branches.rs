//! Alternatives and loops, where the matcher has to choose.

use std::sync::Arc;

use crate::ir::{BlockId, FirstSet, Ir, Table};
use crate::program::{Address, Insn, Switch, TableLoop};
use crate::syntax::{Direction, Quantifier, UNBOUNDED};
use crate::tuning::Tuning;

use super::{Emitter, Follow};

/// From this many branches on, a table finds the first that can succeed sooner than a row of splits does.
const MANY_BRANCHES: usize = 3;

impl Emitter<'_> {
    /// Each way is an address and the neighbours with which it may succeed. With those in `sure`, the first will.
    fn split(&mut self, side: Direction, [first, second]: [(Address, FirstSet); 2], sure: FirstSet) -> Insn {
        let (first_set, second_set) = match self.ir.tuning.contains(Tuning::FIRST_SETS) {
            true => (first.1, second.1 & !sure),
            false => (FirstSet::ALL, FirstSet::ALL),
        };
        self.choice_makers += usize::from(first_set.meets(second_set));
        Insn::Split { side, first: first.0, second: second.0, viable: Arc::new(Table::pair(first_set, second_set)) }
    }

    /// Each branch but the last has a split in front, whose second way leads to the later branches.
    ///
    /// With many branches, a switch stands at the start and at each such second way. A branch then needs its split
    /// only if a later one can succeed with the same neighbour.
    pub(super) fn alternation(&mut self, branches: &[BlockId], side: Direction, follow: Follow) {
        let firsts: Vec<FirstSet> = branches.iter().map(|&branch| self.summary(branch).before(follow.first)).collect();
        let mut later = vec![FirstSet::NONE; branches.len()];
        for index in (1..branches.len()).rev() {
            later[index - 1] = later[index] | firsts[index];
        }
        let has_switches = branches.len() >= MANY_BRANCHES && self.ir.tuning.contains(Tuning::SWITCH);
        let mut is_entered = true;
        let (mut entries, mut exits) = (Vec::new(), Vec::new());
        for (index, &branch) in branches.iter().enumerate() {
            let is_last = index + 1 == branches.len();
            let sure = if follow.certain { self.summary(branch).sure } else { FirstSet::NONE };
            let switch = (has_switches && is_entered && !is_last).then(|| self.reserve());
            is_entered = !is_last && (!has_switches || firsts[index].meets(later[index] & !sure));
            entries.push((switch, self.here()));
            let split = is_entered.then(|| self.reserve());
            self.block(branch, follow);
            exits.extend((!is_last).then(|| self.reserve()));
            if let Some(split) = split {
                let first = (split as Address + 1, firsts[index]);
                self.insns[split] = self.split(side, [first, (self.here(), later[index])], sure);
            }
        }
        for exit in exits {
            self.insns[exit] = Insn::Jump(self.here());
        }
        if has_switches {
            let mut targets = [None; Table::ENTRIES];
            for (&(switch, entry), first) in entries.iter().zip(firsts).rev() {
                first.entries().for_each(|case| targets[case] = Some(entry));
                if let Some(switch) = switch {
                    self.insns[switch] = Insn::Switch(Box::new(Switch::new(side, &targets)));
                }
            }
        }
    }

    pub(super) fn repeat(&mut self, body: BlockId, quantifier: Quantifier, side: Direction, follow: Follow) {
        let Quantifier { min, max, lazy } = quantifier;
        let summary = *self.summary(body);
        let again = if max == 1 { FirstSet::NONE } else { summary.first };
        let (is_counted, may_be_empty) = (min > 1 || max != UNBOUNDED, summary.shortest == 0);
        let reads_state = follow.reads_state || (max > 1 && (is_counted || may_be_empty || summary.reads_state));
        let after_body = Follow { first: follow.first | again, certain: follow.certain && min <= 1, reads_state };
        let decision = |emitter: &mut Self, start: Address, exit: Address| {
            let (iterate, leave) = ((start, summary.before(after_body.first)), (exit, follow.first));
            let sure = if follow.certain && !lazy { summary.sure } else { FirstSet::NONE };
            emitter.split(side, if lazy { [leave, iterate] } else { [iterate, leave] }, sure)
        };
        if max == 1 {
            let split = self.reserve();
            self.block(body, after_body);
            return self.insns[split] = decision(self, split as Address + 1, self.here());
        }

        let counter = self.allocate_pair();
        let save = counter + 1;
        self.insns.extend(is_counted.then_some(Insn::Zero(counter)));
        let entry = self.reserve();
        self.insns.extend(is_counted.then_some(Insn::Count(counter)));
        self.insns.extend(may_be_empty.then_some(Insn::SaveUndoably(save)));
        self.block(body, after_body);

        let start = entry as Address + 1;
        let test = self.here() + Address::from(may_be_empty);
        let Ir { blocks, wide, tuning, .. } = self.ir;
        let may_use_table = tuning.contains(Tuning::TABLE_LOOPS) && !(lazy || is_counted || may_be_empty);
        let exits = if follow.certain { FirstSet::NONE } else { follow.first };
        let table = may_use_table.then(|| TableLoop::new(body, blocks, exits, follow.certain, *wide)).flatten();
        let exit = test + Address::from(is_counted || table.is_some()) + 1;
        if min == 0 {
            self.insns[entry] = Insn::Jump(test);
        }
        let min = if is_counted { min } else { 0 };
        self.insns.extend(may_be_empty.then_some(Insn::ExitIfEmpty { save, counter, min, exit }));
        self.insns.extend(is_counted.then_some(Insn::Bounds { counter, min, max, body: start, exit }));
        self.insns.extend(table.map(|table| Insn::TableLoop(Arc::new(table))));
        let split = decision(self, start, exit);
        self.insns.push(split);
    }
}
