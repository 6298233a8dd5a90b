//! Two places at fixed distances from a match's start that vector code can test together.

use crate::ir::{Block, Contents, Source, Step, Summary, Update};
use crate::syntax::Direction;
use crate::syntax::class::Folding;
use crate::text::{Unit, scan};

/// Lookarounds nested deeper than this are not searched for units.
const MAX_DEPTH: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Test {
    /// As in `a.b` or `(?<=a.{9})b`.
    Are(u16, u16),
    /// As in `(.)\1`.
    Same,
    SameIgnoringCase,
}

#[derive(Debug)]
pub struct Pair {
    /// How far before the start the earlier place may lie. The offsets count from there.
    behind: usize,
    offsets: [usize; 2],
    test: Test,
}

/// What is known about the text at fixed offsets from the start.
#[derive(Default)]
struct Facts {
    units: Vec<(isize, u16)>,
    saves: Vec<(Source, isize)>,
    twins: Option<([isize; 2], Test)>,
}

impl Facts {
    /// Goes through a block as far as its steps have fixed widths.
    fn gather(&mut self, block: &Block, mut offset: isize, blocks: &[Block], depth: usize) -> Option<()> {
        let (sign, shift) = if block.direction == Direction::Forward { (1, 0) } else { (-1, -1) };
        for step in &block.steps {
            match *step {
                Step::Literal(ref units) => self.units.push((offset + shift, units[0])),
                Step::Peek { ref set, side, negated: false } => {
                    self.units.extend(set.only().map(|unit| (offset - side as isize, unit)))
                }
                Step::Look { body, negated: false } if depth < MAX_DEPTH => {
                    _ = self.gather(&blocks[body], offset, blocks, depth + 1)
                }
                Step::Update(Update::Save { register, .. }) => self.saves.push((Source::Pair(register), offset)),
                Step::Backref { backref, min: 1.., group: Contents { shortest: 1.., .. }, .. } if sign > 0 => {
                    let &(_, start) = self.saves.iter().find(|(source, _)| *source == backref.source)?;
                    let test = if backref.folding == Folding::None { Test::Same } else { Test::SameIgnoringCase };
                    self.twins.get_or_insert(([start, offset], test));
                }
                _ => {}
            }
            let width = i32::try_from(Summary::of(step, block.direction, blocks).width()?).ok()?;
            offset = offset.checked_add(sign * width as isize)?;
        }
        Some(())
    }
}

impl Pair {
    pub fn new(root: &Block, blocks: &[Block]) -> Option<Self> {
        let mut facts = Facts::default();
        facts.gather(root, 0, blocks, 0);
        let (offsets, test) = match facts.units[..] {
            [(first, a), .., (last, b)] => ([first, last], Test::Are(a, b)),
            [_] => return None,
            [] => facts.twins?,
        };
        let earliest = offsets[0].min(offsets[1]).min(0);
        Some(Self { behind: earliest.unsigned_abs(), offsets: offsets.map(|offset| offset.abs_diff(earliest)), test })
    }

    /// The first start in `from..high` that passes the test.
    #[inline(never)]
    pub fn find<U: Unit>(&self, text: &[U], from: usize, high: usize) -> Option<usize> {
        let from = from.max(self.behind);
        let [left, right] = self.offsets.map(|offset| text.get(from - self.behind + offset..).unwrap_or_default());
        let left = &left[..left.len().min(high.checked_sub(from)?)];
        let skipped = match self.test {
            Test::Are(first, second) => {
                let (first, second) = (U::narrow(first)?, U::narrow(second)?);
                scan::find_pair(left, right, |a, b| (a == first) & (b == second))
            }
            Test::Same => scan::find_pair(left, right, |a, b| a == b),
            // Below 256, the two cases of a letter differ in one bit.
            Test::SameIgnoringCase => {
                scan::find_pair(left, right, |a, b| ((a.code() ^ b.code()) & !0x20 == 0) | (a.code() | b.code() > 0xFF))
            }
        };
        Some(from + skipped?)
    }
}
