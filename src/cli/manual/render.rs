//! Lays the manual out for a terminal.

use clap::builder::styling::Style;

use super::blocks::{Block, Inline};
use super::inline::{self, BOLD, Styled};
use super::section::Passage;
use super::topics::TOPICS;

const USUAL_WIDTH: usize = 80;
const INDENT: &str = "  ";
const COLUMN_GAP: &str = "  ";
const REFERENCE_HINT: &str = "To follow a reference such as [stages sort], run: retina manual stages sort";

/// The list of topics.
pub fn contents() -> String {
    let widest = TOPICS.iter().map(|topic| topic.name.len()).max().unwrap_or(0);
    let mut text = format!("{BOLD}Topics{BOLD:#}\n\n");
    for topic in TOPICS {
        text += &format!("{INDENT}{BOLD}{:widest$}{BOLD:#}{COLUMN_GAP}{}\n", topic.name, topic.summary);
    }
    text + "
Read a page:          retina manual tutorial
or one section:       retina manual stages sort
or look a word up:    retina manual limits
or a symbol:          retina manual '$.'
"
}

pub fn passages(passages: &[Passage]) -> String {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse::<usize>().ok());
    let width = columns.map_or(USUAL_WIDTH, |columns| columns.clamp(40, 120));
    let mut lines = Vec::new();
    for passage in passages {
        let layout = Layout { page: passage.topic.name, width };
        for (index, block) in passage.blocks.iter().enumerate() {
            lines.extend(layout.block(block));
            if !(is_list_item(block) && passage.blocks.get(index + 1).is_some_and(is_list_item)) {
                lines.push(String::new());
            }
        }
        lines.push(format!("From the page [{}].\n", passage.topic.name));
    }
    lines.join("\n") + REFERENCE_HINT + "\n"
}

fn is_list_item(block: &Block<'_>) -> bool {
    matches!(block, Block::Paragraph { marker, .. } if !marker.is_empty())
}

struct Layout {
    page: &'static str,
    width: usize,
}

impl Layout {
    fn block(&self, block: &Block<'_>) -> Vec<String> {
        match block {
            Block::Heading { level, title } => self.heading(*level, title),
            Block::Paragraph { marker, text } => self.paragraph(marker, text),
            Block::Code(code) => code.lines().map(|line| format!("{INDENT}{line}").trim_end().to_owned()).collect(),
            Block::Table(rows) => self.table(rows),
        }
    }

    fn heading(&self, level: usize, title: &Inline<'_>) -> Vec<String> {
        let lines = inline::wrap(&inline::words(title, self.page, BOLD), self.width);
        let rule = match level {
            1 => "=",
            2 => "-",
            _ => "·",
        };
        let rule = rule.repeat(widest(&lines));
        lines.into_iter().map(|line| line.text).chain([rule]).collect()
    }

    fn paragraph(&self, marker: &str, text: &Inline<'_>) -> Vec<String> {
        let indent = marker.len();
        let lines = inline::wrap(&inline::words(text, self.page, Style::new()), self.width.saturating_sub(indent));
        let markers = std::iter::once(marker).chain(std::iter::repeat(""));
        lines.iter().zip(markers).map(|(line, marker)| format!("{marker:indent$}{}", line.text)).collect()
    }

    fn table(&self, rows: &[Vec<Inline<'_>>]) -> Vec<String> {
        let styles = std::iter::once(BOLD).chain(std::iter::repeat(Style::new()));
        let rows: Vec<Vec<Vec<Styled>>> = (rows.iter().zip(styles))
            .map(|(row, style)| row.iter().map(|cell| inline::words(cell, self.page, style)).collect())
            .collect();
        let widths = self.column_widths(&rows);
        let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        let mut lines = table_row(&rows[0], &widths);
        lines.push(format!("{INDENT}{}", rule.join(COLUMN_GAP)));
        lines.extend(rows[1..].iter().flat_map(|row| table_row(row, &widths)));
        lines
    }

    /// Narrows the widest columns until the table fits, or until no column could be narrower without cutting a word.
    fn column_widths(&self, rows: &[Vec<Vec<Styled>>]) -> Vec<usize> {
        let measure = |limit: usize| -> Vec<usize> {
            let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
            (0..rows[0].len())
                .map(|column| cells(column).map(|cell| widest(&inline::wrap(cell, limit))).max().unwrap_or(0))
                .collect()
        };
        let fits = |widths: &Vec<usize>| {
            INDENT.len() + widths.iter().map(|width| width + COLUMN_GAP.len()).sum::<usize>()
                <= self.width + COLUMN_GAP.len()
        };
        (1..=self.width).rev().map(measure).find(fits).unwrap_or_else(|| measure(0))
    }
}

fn table_row(cells: &[Vec<Styled>], widths: &[usize]) -> Vec<String> {
    let cells: Vec<Vec<Styled>> = cells.iter().zip(widths).map(|(cell, &width)| inline::wrap(cell, width)).collect();
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    let line = |index: usize| {
        let mut line = INDENT.to_owned();
        for (cell, width) in cells.iter().zip(widths) {
            let part = cell.get(index).cloned().unwrap_or_default();
            line += &format!("{}{}{COLUMN_GAP}", part.text, " ".repeat(width - part.width));
        }
        line.trim_end().to_owned()
    };
    (0..height).map(line).collect()
}

fn widest(lines: &[Styled]) -> usize {
    lines.iter().map(|line| line.width).max().unwrap_or(0)
}
