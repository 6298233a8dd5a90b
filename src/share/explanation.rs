//! The explanation in a post: the lines of each stage, what it does, and its pieces.

use super::Submission;
use super::markdown::{code_span, html_block, prose};
use crate::inspect::{ExplainedPiece, Explanation, explain_source};
use crate::{Error, Source};

/// Lists that are nested deeper leave no room for their text.
const DEEPEST: usize = 5;

impl Submission {
    /// In Markdown. It is of the code alone, so that the line numbers are those of the post.
    pub fn explanation(&self) -> Result<String, Error> {
        let (_, stages) = explain_source(&Source::exact(&self.code).with_dialect(self.dialect), true)?;
        let is_atomic = |index: usize| stages.get(index + 1).is_none_or(|next| next.depth <= stages[index].depth);
        // How many atomic stages each one is or holds.
        let (mut sizes, mut around) = (vec![0; stages.len()], Vec::new());
        for (index, stage) in stages.iter().enumerate() {
            around.truncate(stage.depth);
            around.push(index);
            around.iter().filter(|_| is_atomic(index)).for_each(|&outer| sizes[outer] += 1);
        }
        let lines: Vec<&str> = self.code.split('\n').collect();
        let atomic: Vec<usize> = (0..stages.len()).filter(|&index| is_atomic(index)).collect();
        let (mut paragraphs, mut first) = (Vec::new(), 0);
        for (number, &index) in atomic.iter().enumerate() {
            let end = atomic.get(number + 1).map_or(lines.len(), |&next| stages[next].position.0 - 1);
            paragraphs.push(html_block(&lines[stages[index].position.0 - 1..end].join("\n")));
            let compounds = (first..index).filter(|&outer| is_worth_telling(&stages[outer]));
            let sentences = compounds.clone().map(|outer| compound(&stages[outer], sizes[outer]));
            let own = format!("This stage {}.", prose(&stages[index].summary));
            paragraphs.push(sentences.chain([own]).collect::<Vec<_>>().join(" "));
            let of_compounds =
                compounds.flat_map(|outer| details(&stages[outer], &format!("The {}'s", stages[outer].stage_type)));
            let list: Vec<String> = of_compounds.chain(details(&stages[index], "Its")).collect();
            paragraphs.extend((!list.is_empty()).then(|| list.join("\n")));
            first = index + 1;
        }
        Ok(paragraphs.join("\n\n"))
    }
}

/// A plain group only says how far the stage around it reaches.
fn is_worth_telling(stage: &Explanation) -> bool {
    let is_plain_group =
        stage.stage_type == "group" && stage.summary.starts_with("runs its ") && !stage.summary.contains(" if ");
    !stage.is_implicit && !is_plain_group
}

fn compound(stage: &Explanation, size: usize) -> String {
    let others = match size {
        ..2 => String::new(),
        2 => " and the next".to_owned(),
        _ => format!(" and the next {}", size - 1),
    };
    format!("The {} stage around this one{others} {}.", stage.stage_type, prose(&stage.summary))
}

/// The items of a list. `whose` starts each of the outermost.
fn details(stage: &Explanation, whose: &str) -> Vec<String> {
    let piece = |piece: &ExplainedPiece| format!("{}: {}", code_span(&piece.source), prose(&piece.meaning));
    let mut pieces = stage.pieces.chunk_by(|one, next| one.detail == next.detail).peekable();
    let mut items = Vec::new();
    for (index, (topic, text)) in stage.details.iter().enumerate() {
        let name = if *topic == "pattern" { "regex" } else { topic };
        match (pieces.next_if(|pieces| pieces[0].detail == index), *topic) {
            (Some([only]), _) => items.push(format!("- {whose} {name} is {}", piece(only))),
            (Some(all), _) => {
                items.push(format!("- {whose} {name}:"));
                items.extend(all.iter().map(|it| format!("{}- {}", "  ".repeat(1 + it.depth.min(DEEPEST)), piece(it))));
            }
            // Flags are told where they act.
            (None, "flag") if whose != "Its" => {}
            (None, "mapping" | "flag" | "limit" | "option") => {
                let starts_with_symbol = *topic == "flag" || text.starts_with('`');
                items.push(format!("- {whose} {name}{} {}", if starts_with_symbol { "" } else { ":" }, prose(text)));
            }
            (None, "pattern") => {
                let default = text.split_once(" (by default: ").and_then(|(_, meaning)| meaning.strip_suffix(')'));
                items.extend(default.map(|meaning| format!("- It has no regex, and so matches {}", prose(meaning))));
            }
            (None, _) => {}
        }
    }
    items
}
