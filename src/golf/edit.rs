//! Changes to a program's code, and the tricks that propose them.

use std::ops::Range;

use super::layout::Layout;

/// Ranges of the code, each with what takes its place.
#[derive(Clone, Debug, Default)]
pub struct Edit(Vec<(Range<usize>, String)>);

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self(vec![(range, text.into())])
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }

    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The new code. `None` if two of the ranges overlap.
    pub fn apply(mut self, code: &str) -> Option<String> {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut new, mut copied) = (String::with_capacity(code.len() + 16), 0);
        for (range, text) in &self.0 {
            new.extend([code.get(copied..range.start)?, text]);
            copied = range.end;
        }
        Some(new + &code[copied..])
    }

    /// How many characters longer it makes the code.
    pub fn growth(&self, code: &str) -> isize {
        let length = |text: &str| text.chars().count() as isize;
        self.0.iter().map(|(range, text)| length(text) - length(&code[range.clone()])).sum()
    }
}

impl FromIterator<Self> for Edit {
    fn from_iter<I: IntoIterator<Item = Self>>(edits: I) -> Self {
        edits.into_iter().fold(Self::default(), Self::and)
    }
}

/// One way to save bytes. It only proposes: whether an edit keeps the program right is for others to find out.
pub struct Trick {
    pub reason: &'static str,
    pub propose: fn(&Layout, &mut Vec<Edit>),
}

impl Trick {
    pub fn edits(&self, layout: &Layout) -> Vec<Edit> {
        let mut edits = Vec::new();
        (self.propose)(layout, &mut edits);
        edits
    }

    /// The edits that shorten the code, the best first.
    pub fn savings(&self, layout: &Layout) -> Vec<Edit> {
        let mut edits = self.edits(layout);
        edits.retain(|edit| edit.growth(&layout.code) < 0);
        edits.sort_by_cached_key(|edit| edit.growth(&layout.code));
        edits
    }
}

impl Layout {
    /// Gives a stage another configuration, with a backtick only if that is not empty.
    pub fn configure(&self, stage: usize, configuration: &str) -> Edit {
        Edit::replace(self.stages[stage].head.clone(), head(configuration))
    }

    pub fn add_option(&self, stage: usize, option: &str) -> Edit {
        self.configure(stage, &[self.configuration(stage), option].concat())
    }

    /// Deletes a range of a stage's configuration.
    pub fn drop_option(&self, stage: usize, option: &Range<usize>) -> Edit {
        let whole = &self.parts_of(stage)[0].range;
        self.configure(stage, &[&self.code[whole.start..option.start], &self.code[option.end..whole.end]].concat())
    }

    /// The lines of some stages, without the last LF.
    pub fn lines_of(&self, stages: &Range<usize>) -> Range<usize> {
        self.stages[stages.start].range.start..self.stages[stages.end - 1].range.end
    }

    pub fn drop_stages(&self, stages: &Range<usize>) -> Edit {
        let Range { start, end } = self.lines_of(stages);
        Edit::delete(if end < self.code.len() { start..end + 1 } else { start.saturating_sub(1)..end })
    }

    /// Every run of up to `longest` stages. A very long program has too many, so it gives only single stages.
    pub fn runs(&self, longest: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let count = self.stages.len();
        let longest = if count > 200 { 1 } else { longest };
        (0..count).flat_map(move |start| (start + 1..=count.min(start + longest)).map(move |end| start..end))
    }
}

/// A configuration with its backtick.
pub fn head(configuration: &str) -> String {
    if configuration.is_empty() { String::new() } else { format!("{configuration}`") }
}
