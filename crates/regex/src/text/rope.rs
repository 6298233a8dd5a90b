//! A text in chunks, so that an edit anywhere costs about as much as it changes.

use crate::limits::{Limits, Result};

use super::{Buffer, LF, Span, Unit, View, scan, with_units};

const SHORTEST_CHUNK: usize = 1 << 10;

pub struct Rope {
    /// There is at least one, and any may be empty.
    chunks: Vec<Buffer>,
    /// A Fenwick tree of the chunks' lengths, indexed from 1.
    sums: Vec<usize>,
    len: usize,
    /// The index and the start of the chunk that was used last, and of the one before. Edits often span the two.
    fingers: [(usize, usize); 2],
    /// A copy of the last part that was asked for, if it lay in several chunks.
    joined: Buffer,
}

impl Rope {
    pub fn new(text: View<'_>, limits: &Limits) -> Result<Self> {
        let (chunks, joined) = (vec![Buffer::default()], Buffer::default());
        let mut rope = Self { chunks, sums: Vec::new(), len: text.len(), fingers: [(0, 0); 2], joined };
        rope.set_chunk(0, text, limits).map(|()| rope)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn to_buffer(&self, limits: &Limits) -> Result<Buffer> {
        let mut whole = Buffer::default();
        whole.make_room(self.len, limits)?;
        for (index, chunk) in self.chunks.iter().enumerate() {
            limits.check_clock_at(16 * index + 15)?;
            whole.try_append(chunk.view(), limits)?;
        }
        Ok(whole)
    }

    /// It grows with the text, so that indexing the chunks anew costs no more than filling one has.
    fn chunk_len(&self) -> usize {
        SHORTEST_CHUNK.max(self.len.isqrt())
    }

    /// Puts a text of any length in the place of a chunk.
    #[cold]
    fn set_chunk(&mut self, index: usize, text: View<'_>, limits: &Limits) -> Result<()> {
        let (mut parts, chunk_len) = (Vec::new(), self.chunk_len());
        for start in (0..text.len().max(1)).step_by(chunk_len) {
            let mut part = Buffer::default();
            part.try_append_part(text, Span::new(start, text.len().min(start + chunk_len)), limits)?;
            parts.push(part);
        }
        self.chunks.splice(index..=index, parts);
        if self.len > 0 {
            self.chunks.retain(|chunk| chunk.len() > 0);
        }
        self.sums = std::iter::once(0).chain(self.chunks.iter().map(Buffer::len)).collect();
        for node in 1..self.sums.len() {
            let sum = self.sums[node];
            self.sums.get_mut(node + lowest_bit(node)).into_iter().for_each(|parent| *parent += sum);
        }
        self.fingers = [(0, 0); 2];
        Ok(())
    }

    /// The index and the start of the chunk that holds a position. The end of the text is in the last.
    #[inline]
    fn locate(&mut self, position: usize) -> (usize, usize) {
        let holds = |(index, start): (usize, usize)| position.wrapping_sub(start) < self.chunks[index].len();
        let [last, before] = self.fingers;
        if !holds(last) {
            self.fingers = [if holds(before) { before } else { self.search(position) }, last];
        }
        self.fingers[0]
    }

    fn search(&self, position: usize) -> (usize, usize) {
        let (mut index, mut start) = (0, 0);
        for step in (0..=self.chunks.len().ilog2()).rev().map(|level| 1 << level) {
            if index + step < self.chunks.len() && start + self.sums[index + step] <= position {
                index += step;
                start += self.sums[index];
            }
        }
        (index, start)
    }

    /// As much of a span as lies in its first chunk.
    #[inline]
    fn head(&mut self, span: Span) -> (usize, Span) {
        let (index, start) = self.locate(span.start());
        (index, Span::new(span.start() - start, self.chunks[index].len().min(span.end() - start)))
    }

    #[inline]
    pub fn part(&mut self, mut span: Span, limits: &Limits) -> Result<View<'_>> {
        let (index, head) = self.head(span);
        if head.len() == span.len() {
            return Ok(self.chunks[index].view().slice(head));
        }
        self.joined.clear();
        while !span.is_empty() {
            let (index, head) = self.head(span);
            self.joined.try_append_part(self.chunks[index].view(), head, limits)?;
            span.start += head.len() as u32;
        }
        Ok(self.joined.view())
    }

    #[inline]
    pub fn replace(&mut self, mut span: Span, mut new: View<'_>, limits: &Limits) -> Result<()> {
        loop {
            let (index, head) = self.head(span);
            // All of the new text goes into the last chunk that is touched, but for what can overwrite the old.
            let is_last = head.len() == span.len();
            let taken = if is_last { new.len() } else { new.len().min(head.len()) };
            self.replace_in_chunk(index, head, new.slice(Span::new(0, taken)), limits)?;
            if is_last {
                return Ok(());
            }
            span = Span::new(span.start() + taken, span.end() - head.len() + taken);
            new = new.slice(Span::new(taken, new.len()));
        }
    }

    #[inline]
    fn replace_in_chunk(&mut self, index: usize, span: Span, new: View<'_>, limits: &Limits) -> Result<()> {
        self.len = self.len - span.len() + new.len();
        let grown = self.chunks[index].len() - span.len() + new.len();
        if new.len() > span.len() && grown > 2 * SHORTEST_CHUNK && grown > 2 * self.chunk_len() {
            let (old, mut long) = (self.chunks[index].view(), Buffer::default());
            for part in [old.slice(Span::new(0, span.start())), new, old.slice(Span::new(span.end(), old.len()))] {
                long.try_append(part, limits)?;
            }
            return self.set_chunk(index, long.view(), limits);
        }
        self.chunks[index].replace(span, new, limits)?;
        if self.fingers[1].0 > index {
            self.fingers[1].1 = self.fingers[1].1 - span.len() + new.len();
        }
        let mut node = index + 1;
        while new.len() != span.len() && node < self.sums.len() {
            self.sums[node] = self.sums[node] - span.len() + new.len();
            node += lowest_bit(node);
        }
        Ok(())
    }

    /// From the start of the line of one position to the end of that of another.
    pub fn lines_around(&mut self, mut lines: Span) -> Span {
        while lines.start > 0 {
            let (index, start) = self.locate(lines.start() - 1);
            let before = self.chunks[index].view().slice(Span::new(0, lines.start() - start));
            let lf = with_units!(before, |units| scan::rfind(units, LF));
            lines.start = lf.map_or(start, |lf| start + lf + 1) as u32;
            if lf.is_some() {
                break;
            }
        }
        while lines.end() < self.len {
            let (index, head) = self.head(Span::new(lines.end(), self.len));
            let lf = with_units!(self.chunks[index].view().slice(head), |units| scan::find(units, LF));
            lines.end += lf.unwrap_or(head.len()) as u32;
            if lf.is_some() {
                break;
            }
        }
        lines
    }

    /// The position after the next `count` units of a span that `counts` accepts, or else the span's end.
    pub fn skip_right(&mut self, mut span: Span, mut count: usize, counts: impl Fn(u16) -> bool) -> usize {
        while count > 0 && !span.is_empty() {
            let (index, head) = self.head(span);
            let passed =
                with_units!(self.chunks[index].view().slice(head), |units| pass(units.iter(), &mut count, &counts));
            span.start += passed as u32;
        }
        span.start()
    }

    /// The same from the end of the span towards its start.
    pub fn skip_left(&mut self, mut span: Span, mut count: usize, counts: impl Fn(u16) -> bool) -> usize {
        while count > 0 && !span.is_empty() {
            let (index, start) = self.locate(span.end() - 1);
            let tail =
                self.chunks[index].view().slice(Span::new(span.start().saturating_sub(start), span.end() - start));
            span.end -= with_units!(tail, |units| pass(units.iter().rev(), &mut count, &counts)) as u32;
        }
        span.end()
    }
}

/// How many units it takes to bring `count` down to 0, or else how many there are.
#[inline]
fn pass<'a, U: Unit>(
    mut units: impl ExactSizeIterator<Item = &'a U>,
    count: &mut usize,
    counts: impl Fn(u16) -> bool,
) -> usize {
    let len = units.len();
    while *count > 0 && units.any(|unit| counts(unit.code())) {
        *count -= 1;
    }
    len - units.len()
}

fn lowest_bit(node: usize) -> usize {
    node & node.wrapping_neg()
}

#[test]
fn edits_give_what_they_give_in_a_vector() {
    let (mut rng, limits) = (fastrand::Rng::with_seed(1), &Limits::new(usize::MAX));
    let (mut rope, mut expected) = (Rope::new(View::EMPTY, limits).unwrap(), Vec::new());
    for _ in 0..2000 {
        let [edited, read] = [(); 2].map(|()| {
            let start = rng.usize(..=expected.len());
            Span::new(start, expected.len().min(start + rng.choice([0, 1, 2, 60, 3 * SHORTEST_CHUNK]).unwrap()))
        });
        assert_eq!(rope.part(read, limits).unwrap(), View::Wide(&expected[read.range()]));
        let odd: Vec<usize> = read.range().filter(|&index| expected[index] % 2 == 1).collect();
        assert_eq!(rope.skip_right(read, 2, |unit| unit % 2 == 1), odd.get(1).map_or(read.end(), |index| index + 1));
        assert_eq!(rope.skip_left(read, 2, |unit| unit % 2 == 1), *odd.iter().nth_back(1).unwrap_or(&read.start()));
        let [first, last] = [read.start(), read.end()].map(|position| scan::line_around(&expected, position));
        assert_eq!(rope.lines_around(read), Span { start: first.start, end: last.end });
        let new: Vec<u16> =
            (0..rng.choice([0, 1, 2, 50, 3 * SHORTEST_CHUNK]).unwrap()).map(|_| rng.u16(..260)).collect();
        rope.replace(edited, View::Wide(&new), limits).unwrap();
        expected.splice(edited.range(), new);
        assert_eq!(rope.len(), expected.len());
    }
    assert!(rope.chunks.len() > 8);
    assert_eq!(rope.to_buffer(limits).unwrap().view(), View::Wide(&expected));
}
