//! Alternatives and loops, where the matcher has to choose.

use std::sync::Arc;

use crate::regex::Tuning;
use crate::regex::code::{Address, Op};
use crate::regex::ir::BlockId;
use crate::regex::lower::Lowered;
use crate::regex::reach::{Reach, Table};
use crate::regex::syntax::ast::{Direction, Quantifier, UNBOUNDED};
use crate::regex::walk::Walk;

use super::{Emitter, Follow};

impl Emitter<'_> {
    /// Each way is an address and the neighbours with which it may succeed. With those in `sure`, the first will.
    fn fork(&mut self, side: Direction, first: (Address, Reach), second: (Address, Reach), sure: Reach) -> Op {
        let (first_reach, second_reach) = match self.lowered.tuning {
            Tuning::TUNED => (first.1, second.1 & !sure),
            Tuning::PLAIN => (Reach::ALL, Reach::ALL),
        };
        self.choice_makers += usize::from(first_reach.meets(second_reach));
        Op::Fork { side, first: first.0, second: second.0, viable: Arc::new(Table::pair(first_reach, second_reach)) }
    }

    pub(super) fn choice(&mut self, branches: &[BlockId], side: Direction, follow: Follow) {
        let mut later = vec![Reach::NONE; branches.len()];
        for index in (1..branches.len()).rev() {
            later[index - 1] = later[index] | self.summary(branches[index]).before(follow.reach);
        }
        let mut exits = Vec::new();
        for (index, &branch) in branches.iter().enumerate() {
            if index + 1 == branches.len() {
                self.block(branch, follow);
                break;
            }
            let fork = self.reserve();
            self.block(branch, follow);
            exits.push(self.reserve());
            let summary = *self.summary(branch);
            let sure = if follow.certain { summary.sure } else { Reach::NONE };
            let first = (fork as Address + 1, summary.before(follow.reach));
            self.ops[fork] = self.fork(side, first, (self.here(), later[index]), sure);
        }
        for exit in exits {
            self.ops[exit] = Op::Jump(self.here());
        }
    }

    pub(super) fn repeat(&mut self, body: BlockId, quantifier: Quantifier, side: Direction, follow: Follow) {
        let Quantifier { min, max, lazy } = quantifier;
        let summary = *self.summary(body);
        let again = if max == 1 { Reach::NONE } else { summary.first };
        let after_body = Follow { reach: follow.reach | again, certain: follow.certain && min <= 1 };
        let decision = |emitter: &mut Self, start: Address, exit: Address| {
            let (iterate, leave) = ((start, summary.before(after_body.reach)), (exit, follow.reach));
            match (lazy, follow.certain) {
                (false, true) => emitter.fork(side, iterate, leave, summary.sure),
                (false, false) => emitter.fork(side, iterate, leave, Reach::NONE),
                (true, _) => emitter.fork(side, leave, iterate, Reach::NONE),
            }
        };
        if max == 1 {
            let fork = self.reserve();
            self.block(body, after_body);
            return self.ops[fork] = decision(self, fork as Address + 1, self.here());
        }

        let is_counted = min > 1 || max != UNBOUNDED;
        let may_be_empty = summary.shortest == 0;
        let counter = self.allocate_pair();
        let mark = counter + 1;
        self.ops.extend(is_counted.then_some(Op::Zero(counter)));
        let entry = self.reserve();
        self.ops.extend(is_counted.then_some(Op::Count(counter)));
        self.ops.extend(may_be_empty.then_some(Op::MarkUndoably(mark)));
        self.block(body, after_body);

        let start = entry as Address + 1;
        let test = self.here() + Address::from(may_be_empty);
        let Lowered { blocks, wide, tuning, .. } = self.lowered;
        let may_walk = *tuning == Tuning::TUNED && !(lazy || is_counted || may_be_empty);
        let exits = if follow.certain { Reach::NONE } else { follow.reach };
        let walk = may_walk.then(|| Walk::new(body, blocks, exits, follow.certain, *wide)).flatten();
        let exit = test + Address::from(is_counted || walk.is_some()) + 1;
        if min == 0 {
            self.ops[entry] = Op::Jump(test);
        }
        self.ops.extend(may_be_empty.then_some(Op::ExitIfEmpty {
            mark,
            counter,
            min: if is_counted { min } else { 0 },
            exit,
        }));
        self.ops.extend(is_counted.then_some(Op::Bounds { counter, min, max, body: start, exit }));
        self.ops.extend(walk.map(|walk| Op::Walk(Arc::new(walk))));
        let fork = decision(self, start, exit);
        self.ops.push(fork);
    }
}
