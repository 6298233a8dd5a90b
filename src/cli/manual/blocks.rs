//! Cuts a page into blocks. It knows as much Markdown as the pages use.

use std::iter::Peekable;
use std::str::Lines;

#[derive(Clone)]
pub enum Block<'a> {
    Heading {
        level: usize,
        title: &'a str,
    },
    /// `marker` is the indentation and bullet of a list item, and empty for plain prose.
    Paragraph {
        marker: &'a str,
        text: String,
    },
    Code(Vec<&'a str>),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
}

pub fn parse(markdown: &str) -> Vec<Block<'_>> {
    let mut lines = markdown.lines().peekable();
    let mut blocks = Vec::new();
    while let Some(line) = lines.next() {
        if line.trim().is_empty() {
            continue;
        }
        blocks.push(if is_fence(line) {
            Block::Code(lines.by_ref().take_while(|line| !is_fence(line)).collect())
        } else if let Some(heading) = heading(line) {
            heading
        } else if is_row(line) {
            table(line, &mut lines)
        } else {
            paragraph(line, &mut lines)
        });
    }
    blocks
}

/// What a link calls the heading with this title, by GitHub's rule.
pub fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn is_row(line: &str) -> bool {
    line.starts_with('|')
}

fn heading(line: &str) -> Option<Block<'_>> {
    let (marks, title) = line.split_once(' ')?;
    (!marks.is_empty() && marks.bytes().all(|mark| mark == b'#'))
        .then_some(Block::Heading { level: marks.len(), title })
}

fn list_marker(line: &str) -> Option<&str> {
    let (bullet, text) = line.trim_start().split_once(' ')?;
    let numbered = bullet.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok());
    (numbered || bullet == "-").then(|| &line[..line.len() - text.len()])
}

fn paragraph<'a>(first: &'a str, lines: &mut Peekable<Lines<'a>>) -> Block<'a> {
    let marker = list_marker(first).unwrap_or_default();
    let mut text = first[marker.len()..].trim().to_owned();
    let ends_it = |line: &str| {
        line.trim().is_empty()
            || is_fence(line)
            || is_row(line)
            || heading(line).is_some()
            || list_marker(line).is_some()
    };
    while let Some(line) = lines.next_if(|line| !ends_it(line)) {
        text.push(' ');
        text.push_str(line.trim());
    }
    Block::Paragraph { marker, text }
}

fn table<'a>(header: &str, lines: &mut Peekable<Lines<'a>>) -> Block<'a> {
    let body = std::iter::from_fn(|| lines.next_if(|line| is_row(line))).skip(1);
    Block::Table(std::iter::once(header).chain(body).map(cells).collect())
}

fn cells(row: &str) -> Vec<String> {
    // No line holds a line feed, so one can stand in for an escaped bar.
    let row = row.trim_end().replace("\\|", "\n");
    row[1..].split_terminator('|').map(|cell| cell.trim_matches(' ').replace('\n', "|")).collect()
}
