//! Makes a failing input small. The edits know nothing of its syntax: a result that is no valid input does not fail.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashSet;
use foldhash::quality::FixedState;

/// A text of up to this many bytes gets the edits whose number is quadratic. A longer one loses big blocks first.
const SHORT: usize = 120;
/// These are plainer than any other character, in this order.
const PLAINEST: &str = "abA01";

/// Applies edits for as long as one keeps the text failing. Each makes it shorter or plainer, so this ends.
/// It ends sooner if `fails` gives no answer.
pub fn shrink(text: &str, mut fails: impl FnMut(&str) -> Option<bool>) -> String {
    let (mut smallest, mut tried) = (text.to_owned(), HashSet::default());
    loop {
        let decisive = edits(&smallest)
            .filter(|edit| is_simpler(edit, &smallest) && tried.insert(FixedState::default().hash_one(edit)))
            .map(|edit| (fails(&edit), edit))
            .find(|(outcome, _)| *outcome != Some(false));
        match decisive {
            Some((Some(_), better)) => smallest = better,
            _ => return smallest,
        }
    }
}

fn is_simpler(one: &str, other: &str) -> bool {
    let ranks = |text| str::chars(text).map(|c| (PLAINEST.find(c).unwrap_or(PLAINEST.len()), c));
    one.len().cmp(&other.len()).then_with(|| ranks(one).cmp(ranks(other))).is_lt()
}

/// The boldest come first.
fn edits(text: &str) -> impl Iterator<Item = String> {
    let splice = move |range: Range<usize>, new: &str| [&text[..range.start], new, &text[range.end..]].concat();
    let without_pieces = ['\n', ' ', ','].into_iter().flat_map(move |separator| {
        let pieces: Vec<_> = text.split(separator).collect();
        (0..pieces.len())
            .map(move |index| [&pieces[..index], &pieces[index + 1..]].concat().join(&separator.to_string()))
    });
    let width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let without_columns = (0..width).map(move |column| {
        let keep =
            |line: &str| line.chars().enumerate().filter(|&(index, _)| index != column).map(|(_, c)| c).collect();
        text.split('\n').map(keep).collect::<Vec<String>>().join("\n")
    });
    let characters = move || text.char_indices().map(|(start, c)| (start..start + c.len_utf8(), c));
    let without_characters = characters().map(move |(range, _)| splice(range, ""));
    let smaller_numbers = numbers(text).flat_map(move |(range, value)| {
        let width = range.len();
        [value / 2, value.saturating_sub(1)]
            .into_iter()
            .flat_map(move |smaller| [smaller.to_string(), format!("{smaller:0width$}")])
            .map(move |digits| splice(range.clone(), &digits))
    });
    let plainer = characters().flat_map(move |(range, c)| {
        let plain: &[&str] = if c.is_ascii_digit() { &["0", "1"] } else { &["a", "b", "A"] };
        plain.iter().flat_map(move |plain| [text.replace(c, plain), splice(range.clone(), plain)])
    });
    let simple = without_pieces.chain(without_columns).chain(without_characters).chain(plainer).chain(smaller_numbers);
    without_blocks(text).chain(simple).chain(without_related_parts(text))
}

/// A long text without each half, then each quarter, and so on.
fn without_blocks(text: &str) -> impl Iterator<Item = String> {
    let sizes = std::iter::successors(Some(text.len() / 2), |size| Some(size / 2)).take_while(|&size| size > SHORT / 2);
    let blocks = sizes.flat_map(move |size| (0..text.len()).step_by(size).map(move |start| (start, start + size)));
    blocks.filter_map(move |(start, end)| Some([text.get(..start)?, text.get(end.min(text.len())..)?].concat()))
}

/// What a format may let go only together: a stretch, its copies with it, or two characters such as brackets.
fn without_related_parts(text: &str) -> impl Iterator<Item = String> {
    let reach = if text.len() <= SHORT { SHORT } else { 8 };
    let characters = move || text.char_indices().map(|(start, c)| start..start + c.len_utf8());
    let pairs = (0..reach).rev().flat_map(move |distance| characters().zip(characters().skip(distance)));
    pairs.flat_map(move |(first, last)| {
        let (before, after) = (&text[..first.start], &text[last.end..]);
        let between = text.get(first.end..last.start).unwrap_or_default();
        [[before, after].concat(), text.replace(&text[first.start..last.end], ""), [before, between, after].concat()]
    })
}

fn numbers(text: &str) -> impl Iterator<Item = (Range<usize>, u128)> {
    let mut start = 0;
    text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).filter_map(move |run| {
        let range = start..start + run.len();
        start = range.end;
        Some((range.clone(), text[range].parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    fn shrink(text: &str, fails: impl Fn(&str) -> bool) -> String {
        super::shrink(text, |text| Some(fails(text)))
    }

    #[test]
    fn keeps_only_what_the_failure_needs() {
        assert_eq!(shrink("one, two\nthré 77\nfour", |text| text.contains('é')), "é");
        assert_eq!(shrink("X$Q", |text| text.len() == 3 && text.ends_with(char::is_uppercase)), "aaA");
        assert_eq!(shrink("2981\n", |text| text.trim().parse().is_ok_and(|number: u32| number > 116)), "117");
    }

    #[test]
    fn a_long_text_takes_few_tries() {
        let (text, mut tries) = ("éa".repeat(9000) + "!" + &"xyz".repeat(5000), 0);
        let fails = |text: &str| {
            tries += 1;
            (tries < 500).then(|| text.contains('!'))
        };
        assert_eq!(super::shrink(&text, fails), "!");
    }

    #[test]
    fn parts_that_belong_together_go_together() {
        let is_doubled = |text: &str| text.split_once('=').is_some_and(|(left, right)| left == right);
        assert_eq!(shrink("pxq=pxq", |text| is_doubled(text) && text.contains('x')), "x=x");
        let is_nested = |text: &str| text.matches('(').count() == text.matches(')').count();
        assert_eq!(shrink("(((x)))", |text| is_nested(text) && text.contains("(x")), "(x)");
    }
}
