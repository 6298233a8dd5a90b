//! Literals, in which each unit may have a few spellings.

use crate::ir::{FEW, Ir, Spellings, Step};

use super::rarity::Rarity;

/// More of a literal makes a search no quicker.
const MAX_LEN: usize = 32;
/// A single unit that makes up more of a typical text is not worth a search.
const COMMON_SHARE: f64 = 0.005;

/// The spellings of each unit that the step takes, if they are few and it takes a fixed number.
fn spellings(step: &Step) -> Option<impl Iterator<Item = Spellings>> {
    let (units, (spellings, count)) = match step {
        Step::Literal(units) => (&units[..], Default::default()),
        Step::Update(_) => Default::default(),
        Step::Unit(set) => (&[][..], (set.few()?, 1)),
        Step::Run(run) if run.quantifier.min == run.quantifier.max => {
            (&[][..], (run.set.few()?, run.quantifier.min.saturating_mul(run.stride)))
        }
        _ => return None,
    };
    Some(units.iter().map(|&unit| [unit; FEW]).chain(std::iter::repeat_n(spellings, count as usize)))
}

/// The literal that these steps begin with, in the order in which its units are passed.
pub fn literal<'a>(steps: impl IntoIterator<Item = &'a Step>) -> impl Iterator<Item = Spellings> {
    steps.into_iter().map_while(spellings).flatten().take(MAX_LEN)
}

/// The literal of the pattern's top level that is likely to be rarest, and the steps before it.
pub fn required_literal(ir: &Ir) -> Option<(Vec<Spellings>, &[Step])> {
    let (steps, prelude) = (&ir.root().steps, ir.root().prelude(&ir.blocks).len());
    let starts = (0..steps.len()).filter(|&index| index == 0 || spellings(&steps[index - 1]).is_none());
    let literals = starts.map(|index| (Vec::from_iter(literal(&steps[index..])), &steps[..index]));
    let is_rare = |places: &[Spellings]| match places {
        [only] => only.iter().all(|&unit| Rarity::typical().share_of_unit(unit) < COMMON_SHARE),
        _ => !places.is_empty(),
    };
    // A literal at the start needs no look back, which is worth a few units of length.
    let merit = |len: usize, lead: usize| if lead <= prelude { 3 * len } else { len };
    literals.filter(|(places, _)| is_rare(places)).rev().max_by_key(|(places, lead)| merit(places.len(), lead.len()))
}
