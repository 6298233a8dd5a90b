//! Makes a failing input small. The edits know nothing of the puzzles: a result that is no valid input does not fail.

use std::ops::Range;

/// Applies edits for as long as one keeps the text failing. Each makes it shorter or earlier in order, so this ends.
pub fn shrink(text: &str, mut fails: impl FnMut(&str) -> bool) -> String {
    let mut smallest = text.to_owned();
    loop {
        // A blank input is left out, as it would show little about the fault.
        let is_progress = |edit: &String| (edit.len(), edit) < (smallest.len(), &smallest) && !edit.trim().is_empty();
        let better = edits(&smallest).filter(is_progress).find(|edit| fails(edit));
        match better {
            Some(better) => smallest = better,
            None => return smallest,
        }
    }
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
        let plain: &[&str] = if c.is_ascii_digit() { &["0", "1"] } else { &["a", "b"] };
        plain.iter().flat_map(move |plain| [text.replace(c, plain), splice(range.clone(), plain)])
    });
    without_pieces.chain(without_columns).chain(without_characters).chain(plainer).chain(smaller_numbers)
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
    use super::shrink;

    #[test]
    fn keeps_only_what_the_failure_needs() {
        assert_eq!(shrink("one, two\nthré 77\nfour", |text| text.contains('é')), "é");
        assert_eq!(shrink("2981\n", |text| text.trim().parse().is_ok_and(|number: u32| number > 116)), "117");
    }
}
