//! From the intermediate form to a Thompson NFA over symbols, for each direction.
//!
//! What is not regular is relaxed: a lookaround is dropped, a conditional may take either branch, an atomic group may
//! give back, and a backreference takes any text that its group could hold.

use foldhash::HashMap;
use regex_automata::nfa::thompson::{Builder, NFA, Transition};
use regex_automata::util::look::{Look, LookMatcher};
use regex_automata::util::primitives::StateID;

use crate::ir::{BlockId, CharSet, Ir, Ranges, SetCache, Step, Update};
use crate::limits::recurse;
use crate::syntax::{Assertion, Quantifier, UNBOUNDED};

use super::alphabet::{Alphabet, FINAL_LF};

/// A loop is spelt out as far as one of these counts, the second if the first is too large. Beyond, any count will do.
const MAX_COUNTS: [u32; 2] = [256, 2];

/// The NFAs forward and backward, and whether they are exact.
pub fn build(ir: &Ir, alphabet: &Alphabet, sets: &mut SetCache, max_bytes: usize) -> Option<(NFA, NFA, bool)> {
    MAX_COUNTS.into_iter().find_map(|max_count| {
        let mut steps = ir.blocks.iter().flat_map(|block| &block.steps);
        let is_exact = alphabet.is_exact && steps.all(|step| is_regular(step, ir, max_count));
        let (symbols, builder, backward, depth) = Default::default();
        let mut compiler = Compiler { ir, alphabet, sets, symbols, builder, max_count, is_exact, backward, depth };
        Some((compiler.nfa(false, max_bytes)?, compiler.nfa(true, max_bytes)?, is_exact))
    })
}

/// Whether the NFA prefers the very match that the backtracker does. The two end a loop on an empty iteration differently.
fn is_regular(step: &Step, ir: &Ir, max_count: u32) -> bool {
    let fits = |&Quantifier { min, max, .. }: &Quantifier| min <= max_count && (max <= max_count || max == UNBOUNDED);
    match step {
        Step::Fail | Step::Literal(_) | Step::Unit(_) | Step::Alternation(_) => true,
        Step::Run(run) => fits(&run.quantifier) && run.stride <= max_count && run.budget.is_none(),
        Step::Loop(body, quantifier) => {
            fits(quantifier) && (quantifier.max == 1 || ir.blocks[*body].summary.shortest > 0)
        }
        Step::Assert(assertion) => look(*assertion).is_some(),
        Step::Update(update) => !matches!(update, Update::Pop(_) | Update::Uncount(_) | Update::Transfer { .. }),
        _ => false,
    }
}

fn look(assertion: Assertion) -> Option<Look> {
    Some(match assertion {
        Assertion::Start => Look::Start,
        Assertion::End => Look::End,
        Assertion::EndOrFinalLf => Look::EndLF,
        Assertion::LineStart => Look::StartCRLF,
        Assertion::LineEnd => Look::EndCRLF,
        Assertion::Boundary { negated: false, ecmascript: false } => Look::WordAscii,
        Assertion::Boundary { negated: true, ecmascript: false } => Look::WordAsciiNegate,
        Assertion::Boundary { .. } | Assertion::SearchStart => return None,
    })
}

/// Each method adds the states for a piece that leads to `next`, and returns the first. `None` if the NFA is too large.
struct Compiler<'a> {
    ir: &'a Ir,
    alphabet: &'a Alphabet,
    sets: &'a mut SetCache,
    symbols: HashMap<CharSet, Ranges>,
    builder: Builder,
    max_count: u32,
    is_exact: bool,
    backward: bool,
    depth: usize,
}

impl Compiler<'_> {
    fn nfa(&mut self, backward: bool, max_bytes: usize) -> Option<NFA> {
        let mut looks = LookMatcher::new();
        looks.set_line_terminator(FINAL_LF);
        self.backward = backward;
        self.builder.clear();
        self.builder.set_utf8(false);
        self.builder.set_reverse(backward);
        self.builder.set_look_matcher(looks);
        self.builder.set_size_limit(Some(max_bytes / 4)).ok()?;
        self.builder.start_pattern().ok()?;
        let matched = self.builder.add_match().ok()?;
        let anchored = self.block(self.ir.blocks.len() - 1, matched)?;
        self.builder.finish_pattern(anchored).ok()?;
        if backward {
            // Its second start takes the LF after a match first.
            let before_lf = self.builder.add_range(Transition { start: b'\n', end: b'\n', next: anchored }).ok()?;
            return self.builder.build(anchored, before_lf).ok();
        } else if let [Step::Assert(Assertion::Start), ..] = self.ir.root().steps[..] {
            return self.builder.build(anchored, anchored).ok();
        }
        let unanchored = self.builder.add_union(vec![anchored]).ok()?;
        let skip = self.builder.add_range(Transition { start: 0, end: 0xFF, next: unanchored }).ok()?;
        self.builder.patch(unanchored, skip).ok()?;
        self.builder.build(anchored, unanchored).ok()
    }

    fn block(&mut self, block: BlockId, next: StateID) -> Option<StateID> {
        // A state for every block, so that the limit on size bounds the time too.
        let end = self.builder.add_empty().ok()?;
        self.builder.patch(end, next).ok()?;
        self.depth += 1;
        let ir = self.ir;
        let first = recurse(self.depth, || self.sequence(&ir.blocks[block].steps, end, Self::step));
        self.depth -= 1;
        first
    }

    fn sequence<T>(
        &mut self,
        items: &[T],
        next: StateID,
        add: impl Fn(&mut Self, &T, StateID) -> Option<StateID>,
    ) -> Option<StateID> {
        match self.backward {
            true => items.iter().try_fold(next, |next, item| add(self, item, next)),
            false => items.iter().try_rfold(next, |next, item| add(self, item, next)),
        }
    }

    fn step(&mut self, step: &Step, next: StateID) -> Option<StateID> {
        match step {
            Step::Fail => self.builder.add_fail().ok(),
            Step::Literal(units) => {
                self.sequence(units, next, |this, &unit, next| this.set(&CharSet::of_unit(unit, this.ir.wide), next))
            }
            Step::Unit(set) => self.set(set, next),
            Step::Run(run) => {
                let stride = Quantifier { min: run.stride, max: run.stride, lazy: false };
                let unit = |this: &mut Self, next| this.set(&run.set, next);
                self.repeat(run.quantifier, next, &|this, next| this.repeat(stride, next, &unit))
            }
            Step::Backref { backref, min, group, .. } => {
                let is_empty = *min == 0 || backref.unset_is_empty;
                let min = if is_empty { 0 } else { group.shortest.min(self.max_count as usize) as u32 };
                let set = CharSet::covering(group.uses);
                self.repeat(Quantifier { min, max: UNBOUNDED, lazy: true }, next, &|this, next| this.set(&set, next))
            }
            Step::Assert(assertion) => match look(*assertion) {
                Some(look) => self.builder.add_look(next, if self.backward { look.reversed() } else { look }).ok(),
                None => Some(next),
            },
            Step::Alternation(branches) => self.alternation(branches, next),
            Step::IfGroup { yes, no, .. } | Step::IfMatch { yes, no, .. } => self.alternation(&[*yes, *no], next),
            Step::Loop(body, quantifier) => self.repeat(*quantifier, next, &|this, next| this.block(*body, next)),
            Step::Atomic(body) => self.block(*body, next),
            Step::NotBackref(_) | Step::Peek { .. } | Step::Look { .. } | Step::Update(_) => Some(next),
        }
    }

    fn set(&mut self, set: &CharSet, next: StateID) -> Option<StateID> {
        if !self.symbols.contains_key(set) {
            let members = self.sets.ranges(set).intersection(&Ranges::everything(self.ir.wide));
            self.symbols.insert(set.clone(), self.alphabet.symbols(&members));
        }
        let transition = |&(start, end): &(u16, u16)| Transition { start: start as u8, end: end as u8, next };
        self.builder.add_sparse(self.symbols[set].as_slice().iter().map(transition).collect()).ok()
    }

    fn alternation(&mut self, branches: &[BlockId], next: StateID) -> Option<StateID> {
        let firsts = branches.iter().map(|&branch| self.block(branch, next)).collect::<Option<_>>()?;
        self.builder.add_union(firsts).ok()
    }

    fn repeat(
        &mut self,
        Quantifier { min, max, lazy }: Quantifier,
        next: StateID,
        body: &dyn Fn(&mut Self, StateID) -> Option<StateID>,
    ) -> Option<StateID> {
        // Of a relaxed match only the start is trusted, so laziness spares a scan to its far end.
        let lazy = lazy || !self.is_exact;
        let ways = |again| if lazy { [next, again] } else { [again, next] };
        let mut min = min.min(self.max_count);
        let mut first = next;
        if max > self.max_count {
            let choice = self.builder.add_union(Vec::new()).ok()?;
            let again = body(self, choice)?;
            ways(again).into_iter().try_for_each(|way| self.builder.patch(choice, way).ok())?;
            first = if min > 0 { again } else { choice };
            min = min.saturating_sub(1);
        } else {
            for _ in min..max {
                let again = body(self, first)?;
                first = self.builder.add_union(ways(again).into()).ok()?;
            }
        }
        (0..min).try_fold(first, |next, _| body(self, next))
    }
}
