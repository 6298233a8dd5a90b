//! Changes to one case of a case file, which leave the rest of its text as it was.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use super::CaseFile;
use super::cases::quote;

impl CaseFile {
    /// The file with another input for this case, if it has that many. `index` counts from 0.
    pub fn with_input(&self, index: usize, input: &str) -> Option<String> {
        let document = Document::parse(&*self.text).ok()?;
        let place = document.get("case")?.get(index)?.get("input")?.span()?;
        Some(self.replaced(&[(place, &quote(input))]))
    }

    /// The file without this case, if it has that many. The comments around the case stay.
    pub fn without_case(&self, index: usize) -> Option<String> {
        let document = Document::parse(&*self.text).ok()?;
        let case = document.get("case")?.get(index)?;
        let Range { start, end } = case.span()?;
        let Item::Table(table) = case else {
            let comma = comma_at_start(&self.text[end..]).map_or(end..end, |offset| end + offset..end + offset + 1);
            return Some(self.replaced(&[(start..end, ""), (comma, "")]));
        };
        let end = TableLike::iter(table).filter_map(|(_, value)| value.span()).fold(end, |end, span| span.end.max(end));
        let following = self.text[end..].split_once('\n').map_or("", |(_, rest)| rest.trim_start_matches('\n'));
        Some(self.replaced(&[(start..self.text.len() - following.len(), "")]))
    }

    /// The ranges are in order.
    fn replaced(&self, edits: &[(Range<usize>, &str)]) -> String {
        let mut text = self.text.clone();
        edits.iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));
        self.as_saved(text)
    }
}

/// Where the comma is that follows an item of an array, past any blanks and comments.
fn comma_at_start(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    rest.starts_with(',').then_some(text.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::CaseFile;

    fn file(text: &str) -> CaseFile {
        CaseFile::parse(text.as_bytes()).unwrap()
    }

    const TABLES: &str =
        "# all\n[[case]]\ninput = '''\na''' # one\noutput = 'b'\n\n# next\n[[case]]\nname = 'n'\ninput = 'c'";

    #[test]
    fn an_input_is_replaced_and_reads_back_exactly() {
        assert_eq!(file(TABLES).with_input(0, "x").unwrap(), TABLES.replace("'''\na'''", "\"x\""));
        for text in [TABLES, &TABLES.replace('\n', "\r\n"), "case = [{ input = '' }, { input = '' }]"] {
            for input in ["", "\na \n", "'''\"\"\"\\", "\r\n\0\t😀", "[[case]]\n"] {
                assert_eq!(file(&file(text).with_input(1, input).unwrap()).cases[1].input, input);
            }
        }
        assert_eq!(file(TABLES).with_input(2, "x"), None);
    }

    #[test]
    fn a_case_is_removed_and_the_comments_around_it_stay() {
        let inline = "case = [{ input = 'a' } # one, two\n, { input = 'b' },]";
        for (text, index, expected) in [
            (TABLES, 0, "# all\n# next\n[[case]]\nname = 'n'\ninput = 'c'"),
            (TABLES, 1, "# all\n[[case]]\ninput = '''\na''' # one\noutput = 'b'\n\n# next\n"),
            (inline, 0, "case = [ # one, two\n { input = 'b' },]"),
            (inline, 1, "case = [{ input = 'a' } # one, two\n, ]"),
            ("case = [{ input = 'a' }]", 0, "case = []"),
        ] {
            let rest = file(text).without_case(index).unwrap();
            assert_eq!((&*rest, file(&rest).cases.len()), (expected, file(text).cases.len() - 1));
        }
        assert_eq!(file("").without_case(0), None);
    }
}
