//! Loops over a set or a backreference, which need one choice however long they are.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use crate::ir::{Backref, Contents, FirstSet, Register, Run, Source, Step, Summary, Table, Update};
use crate::program::{BackrefLoop, FollowingBackref, Insn, Repetition, Scanner, Unary};
use crate::syntax::{Assertion, Direction, Folding, Quantifier, UNBOUNDED};
use crate::tuning::Tuning;

use super::{Emitter, Follow};

/// How many steps after a run are looked at for a backreference, and how many after that.
const NEAR_STEPS: usize = 8;

impl Emitter<'_> {
    pub(super) fn run(&mut self, run: &Run, rest: &[Step], direction: Direction, follow: Follow) {
        let Quantifier { min, max, lazy } = run.quantifier;
        let max = if lazy && follow.certain { min } else { max };
        let stride = run.stride as usize;
        let tuning = self.ir.tuning;
        let following = following_backref(rest, direction).filter(|_| tuning.contains(Tuning::FIRST_SETS));
        let filled = following.filter(|_| stride == 1 && tuning.contains(Tuning::UNARY));
        let filled = filled.and_then(|(backref, index)| self.filled_group(backref, &rest[index..]));
        let is_open_ended = max == UNBOUNDED && run.budget.is_none() && run.copies == 0;
        let repetition = Arc::new(Repetition {
            set: run.set.clone(),
            scanner: Scanner::new(&run.set, self.ir.wide),
            direction,
            stride,
            min: stride.saturating_mul(min as usize),
            max: if max == UNBOUNDED { usize::MAX } else { stride.saturating_mul(max as usize) },
            budget: run.budget,
            copies: run.copies as usize,
            is_open_ended,
            remembers_failures: is_open_ended && stride == 1 && !follow.reads_state,
            is_lazy: lazy,
            next: Table::new(follow.first),
            backref: following.filter(|&(_, index)| is_required(&rest[index])).map(|(backref, _)| backref),
            filled,
            hopeless: OnceLock::new(),
        });
        // Stopping early leaves a member next, which is no use if what follows cannot start with one.
        if min == max || follow.certain || !run.set.possible().meets(follow.first) {
            return self.insns.push(match &repetition.scanner {
                Scanner::Members(members) if is_open_ended && stride == 1 && direction == Direction::Forward => {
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

    /// In `(_+)\1+$` the copies can only stop where the `_`s do. The steps begin with the backreference.
    fn filled_group(&mut self, backref: FollowingBackref, steps: &[Step]) -> Option<(Register, Unary)> {
        let (
            FollowingBackref { source: Source::Pair(pair), gap: 0, is_closed: false, .. },
            Step::Backref { group, .. },
        ) = (backref, &steps[0])
        else {
            return None;
        };
        let after = Summary::of_steps(&steps[1..steps.len().min(NEAR_STEPS)], Direction::Forward, &self.ir.blocks);
        let unit = group.uses.only().filter(|_| !after.before(FirstSet::ALL).meets(group.uses))?;
        self.caches_runs = true;
        Some((pair, Unary { unit, cache: self.allocate_pair() }))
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

fn is_required(backref: &Step) -> bool {
    matches!(backref, Step::Backref { min: 1.., .. })
}

/// The backreference that comes a fixed number of units into these steps, and its index, if its group has begun before.
fn following_backref(steps: &[Step], direction: Direction) -> Option<(FollowingBackref, usize)> {
    let width = |step: &Step| match step {
        Step::Update(Update::Save { .. }) | Step::Assert(_) | Step::Peek { .. } | Step::NotBackref(_) => Some(0),
        Step::Literal(units) => Some(units.len()),
        Step::Unit(_) => Some(1),
        _ => None,
    };
    let widths = steps.iter().take(NEAR_STEPS).map_while(width);
    let (index, gap) = (widths.clone().count(), widths.sum());
    let Step::Backref { backref, group, .. } = steps.get(index)? else { return None };
    let is_saved_later = |wanted| {
        steps[..index]
            .iter()
            .any(|step| matches!(*step, Step::Update(Update::Save { register, .. }) if register == wanted))
    };
    let (has_start, is_closed) = match backref.source {
        Source::Pair(pair) => (!is_saved_later(pair), !is_saved_later(pair + 1)),
        Source::Stack(_) => (true, true),
    };
    let may_be_empty = group.shortest == 0;
    let is_known = has_start && (is_closed || (direction == Direction::Forward && !may_be_empty));
    (backref.folding == Folding::None && is_known)
        .then_some((FollowingBackref { source: backref.source, gap, is_closed, may_be_empty }, index))
}
