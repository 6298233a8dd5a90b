//! `example` blocks: small programs in the columns `program  input  →  output  remark`.
//!
//! Columns are parted by two spaces or more. A line with an input starts a new program. A line with an arrow ends it,
//! and a further arrow gives it another last line. `¶` in input and output is a line feed, `∅` is empty, `␣` is a
//! space, ` or ` parts the outputs that chance allows, and `(error)` is a failed run. Dialects may follow the tag; with
//! two, each has a program column and the block's first line labels the columns.

use crate::common::{Outcome, retina};
use crate::docs::page::Page;

pub const ARROW: &str = "  →  ";
const FAILURE: &str = "(error)";

pub struct Example {
    place: String,
    dialect: String,
    pub program: Vec<String>,
    input: String,
    outputs: Vec<String>,
}

/// The dialects of a block with this tag, if it is a block of examples.
pub fn dialects(tag: &str) -> Option<Vec<&str>> {
    if tag == "example" { Some(vec!["1.2"]) } else { Some(tag.strip_prefix("example ")?.split(' ').collect()) }
}

pub fn all_in(page: &Page) -> Vec<Example> {
    let mut examples = Vec::new();
    for fence in &page.fences {
        let Some(dialects) = dialects(&fence.tag) else { continue };
        let rows = (fence.first_line..).zip(&fence.lines).filter(|(_, line)| !line.is_empty());
        let rows: Vec<_> =
            rows.skip(usize::from(dialects.len() > 1)).map(|(at, line)| (page.place(at), line)).collect();
        for (column, dialect) in dialects.iter().enumerate() {
            let (mut earlier_lines, mut input, mut is_ended) = (Vec::new(), None, true);
            for (place, row) in &rows {
                let (left, right) = row.split_once(ARROW).map_or((row.as_str(), None), |(a, b)| (a, Some(b)));
                let cells = columns(left);
                assert!((dialects.len()..=dialects.len() + 1).contains(&cells.len()), "{place}: wrong columns");
                if let Some(text) = cells.get(dialects.len()) {
                    assert!(is_ended, "{place}: the program before this has no output");
                    (earlier_lines, input) = (Vec::new(), Some(text.replace('¶', "\n")));
                }
                is_ended = right.is_some();
                let Some(output) = right.map(|right| columns(right).remove(0)) else {
                    earlier_lines.push(cells[column].clone());
                    continue;
                };
                let final_newline = if *dialect == "0.8.2" && !output.is_empty() { "\n" } else { "" };
                examples.push(Example {
                    place: place.clone(),
                    dialect: (*dialect).to_owned(),
                    program: earlier_lines.iter().chain([&cells[column]]).cloned().collect(),
                    input: input.clone().unwrap_or_else(|| panic!("{place}: no input")),
                    outputs: output.split(" or ").map(|text| text.replace('¶', "\n") + final_newline).collect(),
                });
            }
            assert!(is_ended, "{}: the block's last program has no output", page.place(fence.first_line));
        }
    }
    examples
}

fn columns(text: &str) -> Vec<String> {
    let cells = text.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
    cells.map(|cell| cell.replace('∅', "").replace('␣', " ")).collect()
}

impl Example {
    /// Runs it, and describes how the page is wrong if it is.
    pub fn fault(&self) -> Option<String> {
        let lines = self.program.iter().flat_map(|line| ["-e", line]);
        let run = Outcome::of(retina(&["--dialect", &self.dialect]).args(lines), &self.input);
        let output = match run.status {
            Some(0) => run.stdout,
            Some(1) => FAILURE.to_owned(),
            status => format!("status {status:?}"),
        };
        (!self.outputs.contains(&output)).then(|| {
            let Example { place, program, input, outputs: shown, .. } = self;
            format!("{place}: {program:?} on {input:?}\n  shown {shown:?}\n  given {output:?}\n{}", run.stderr)
        })
    }
}
