//! The steps of `retina golf` that hold for every input, as hints. They are looked for on a thread of their own.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use gen_lsp_types::DiagnosticSeverity;
use retina::golf::{self, Step};
use retina::share::Submission;
use retina::{Source, inspect};
use similar::{Algorithm, DiffTag};

use super::client::Waker;
use super::findings::{self, Finding, Fix};
use super::text::Text;
use crate::cli::message::counted;

/// A long program gets the hints that are found by then.
const LONGEST_SEARCH: Duration = Duration::from_secs(3);

/// The search ends when this is dropped.
pub struct Hints(Arc<OnceLock<Vec<Finding>>>);

impl Hints {
    /// `None` for a program that the original interpreter, whose rules these are, would read differently.
    pub fn start(source: &Source, text: &Arc<Text>, waker: Waker) -> Option<Self> {
        if source.script_words().is_err() || source.goes_beyond_original() {
            return None;
        }
        let (hints, source, text) = (Arc::new(OnceLock::new()), source.clone(), Arc::clone(text));
        let shared = Arc::downgrade(&hints);
        let search = move || {
            let (started, Submission { code, dialect, .. }) = (Instant::now(), Submission::of_source(&source));
            let is_wanted = || shared.strong_count() > 0;
            let steps = golf::always_choices(&code, dialect, &|| is_wanted() && started.elapsed() < LONGEST_SEARCH);
            let code = Code::new(&code, &source, &text);
            let found = steps.iter().take_while(|_| is_wanted()).filter_map(|step| code.hint(step)).collect();
            if shared.upgrade().is_some_and(|hints| hints.set(found).is_ok()) {
                waker.wake();
            }
        };
        thread::Builder::new().spawn(search).ok().map(|_| Self(hints))
    }

    pub fn found(&self) -> &[Finding] {
        self.0.get().map_or(&[], Vec::as_slice)
    }
}

/// The code that is golfed, which lacks a script's other lines and the CRs.
struct Code<'a> {
    characters: Vec<char>,
    /// Where each character is in the text, and where the last one ends.
    places: Vec<usize>,
    is_code: Vec<bool>,
    is_script: bool,
    text: &'a Text,
}

impl<'a> Code<'a> {
    fn new(code: &str, source: &Source, text: &'a Text) -> Self {
        let is_code: Vec<bool> = inspect::line_roles(source).iter().map(|line| line.stage.is_some()).collect();
        let starts = text.lines.iter().zip(&is_code).filter(|&(_, &is_code)| is_code).map(|(line, _)| line.start);
        let mut places = Vec::new();
        for (line, mut place) in code.split('\n').zip(starts) {
            for character in line.chars().chain(['\n']) {
                places.push(place);
                place += character.len_utf16();
            }
        }
        Self { characters: code.chars().collect(), places, is_code, is_script: source.script_options().is_some(), text }
    }

    /// `None` if the step would take a comment with it, or leave a line that the file reads differently.
    fn hint(&self, step: &Step) -> Option<Finding> {
        let new: Vec<char> = step.program.chars().collect();
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for change in similar::capture_diff_slices(Algorithm::Myers, &self.characters, &new) {
            let (DiffTag::Delete | DiffTag::Insert | DiffTag::Replace, old, added) = change.as_tag_tuple() else {
                continue;
            };
            let range = *self.places.get(old.start)?..*self.places.get(old.end)?;
            let lines = self.text.line_of(range.start)..=self.text.line_of(range.end);
            self.is_code[lines].iter().all(|&is_code| is_code).then_some(())?;
            edits.push((range, String::from_iter(&new[added]).replace('\n', self.text.line_break())));
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut edited = self.text.units.clone();
        edits.iter().rev().for_each(|(range, new)| _ = edited.splice(range.clone(), new.encode_utf16()));
        let source = Source::new(String::from_utf16_lossy(&edited));
        if Submission::of_source(&source).code != step.program || source.script_options().is_some() != self.is_script {
            return None;
        }
        let range = self.text.range(&(edits.first()?.0.start..edits.last()?.0.end));
        let message = format!("save {}: {}", counted(step.saved, "byte"), step.reason);
        Some(Finding {
            diagnostic: findings::diagnostic(range, DiagnosticSeverity::Hint, "golf", message.clone()),
            fix: Some(Fix {
                title: message,
                edits: edits.iter().map(|(range, new)| self.text.edit(range, new)).collect(),
            }),
        })
    }
}
