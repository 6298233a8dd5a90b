//! Loops over a set or a backreference, which need one choice however long they are.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ir::{Backref, Contents, FirstSet, Run, Source, Step, Table, Update};
use crate::program::{BackrefLoop, FollowingBackref, Insn, Repetition, Scanner, Unary};
use crate::syntax::{Assertion, Direction, Quantifier, UNBOUNDED};
use crate::tuning::Tuning;

use super::{Emitter, Follow};

impl Emitter<'_> {
    pub(super) fn run(&mut self, run: &Run, rest: &[Step], direction: Direction, follow: Follow) {
        let Quantifier { min, max, lazy } = run.quantifier;
        let max = if lazy && follow.certain { min } else { max };
        let stride = run.stride as usize;
        let repetition = Arc::new(Repetition {
            set: run.set.clone(),
            scanner: Scanner::new(&run.set, self.ir.wide),
            direction,
            stride,
            min: stride.saturating_mul(min as usize),
            max: if max == UNBOUNDED { usize::MAX } else { stride.saturating_mul(max as usize) },
            budget: run.budget,
            copies: run.copies as usize,
            is_simple: direction == Direction::Forward && stride == 1 && run.budget.is_none() && run.copies == 0,
            next: Table::new(follow.first),
            only_next: (follow.first & !FirstSet::EDGE).only(),
            backref: following_backref(rest).filter(|_| self.ir.tuning.contains(Tuning::FIRST_SETS)),
        });
        // Stopping early leaves a member next, which is no use if what follows cannot start with one.
        if min == max || follow.certain || !run.set.possible().meets(follow.first) {
            return self.insns.push(match &repetition.scanner {
                Scanner::Members(members) if repetition.is_simple && max == UNBOUNDED => {
                    Insn::SetRun { min, members: members.clone() }
                }
                _ => Insn::Possessive(repetition),
            });
        }
        self.choice_makers += 1;
        let retry = repetition.clone();
        self.insns.extend(if lazy {
            [Insn::Lazy(repetition), Insn::TakeMore(retry)]
        } else {
            [Insn::Greedy(repetition), Insn::GiveBack(retry)]
        });
    }

    pub(super) fn backref(
        &mut self,
        backref: Backref,
        count: RangeInclusive<u32>,
        group: Contents,
        rest: &[Step],
        follow: Follow,
    ) {
        let (min, max) = count.into_inner();
        // A short capture is compared sooner than a long run is measured.
        let is_unary = self.ir.tuning.contains(Tuning::UNARY) && (max > 1 || !group.is_bounded);
        let unit = group.uses.only().filter(|_| is_unary && backref.is_verbatim());
        if (min, max, unit) == (1, 1, None) {
            return self.insns.push(if backref.is_verbatim() {
                Insn::PlainBackref(backref)
            } else {
                Insn::Backref(backref)
            });
        }
        self.caches_runs |= unit.is_some();
        let next = rest.iter().find(|step| !matches!(step, Step::Update(_)));
        let run = Arc::new(BackrefLoop {
            source: backref.source,
            min: min as usize,
            max: max as usize,
            is_possessive: min == max || follow.certain || !group.uses.meets(follow.first),
            unary: unit.map(|unit| Unary { unit, cache: self.allocate_pair() }),
            ends_text: matches!(next, Some(Step::Assert(Assertion::End | Assertion::EndOrFinalLf))),
            next: Table::new(follow.first),
        });
        self.choice_makers += usize::from(!run.is_possessive);
        self.insns.extend([Insn::BackrefLoop(run.clone()), Insn::GiveBackCopy(run)]);
    }
}

/// The backreference that these steps begin with, if its group has begun before them.
fn following_backref(steps: &[Step]) -> Option<FollowingBackref> {
    let saved = steps.iter().map_while(|step| match *step {
        Step::Update(Update::Save { register, .. }) => Some(register),
        _ => None,
    });
    let Step::Backref { backref, min: 1.., group, .. } = steps.get(saved.clone().count())? else { return None };
    let Source::Pair(pair) = backref.source else { return None };
    let is_saved_later = |register| saved.clone().any(|saved| saved == register);
    (backref.is_verbatim() && group.shortest > 0 && !is_saved_later(pair))
        .then(|| FollowingBackref { pair, is_closed: !is_saved_later(pair + 1) })
}
